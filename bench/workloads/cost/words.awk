# Counts, matches, sorts and sums the words of a text.
function sort(keys, low, high,    pivot, last, i, held) {
    if (low >= high)
        return
    pivot = keys[high]
    last = low
    for (i = low; i <= high; i++)
        if (keys[i] <= pivot) {
            held = keys[i]; keys[i] = keys[last]; keys[last++] = held
        }
    sort(keys, low, last - 2)
    sort(keys, last, high)
}

/^ *(def|class) [A-Za-z_]+\(/ { definitions++ }
{
    gsub(/[^A-Za-z]+/, " ")
    for (i = 1; i <= NF; i++) {
        word = tolower($i)
        if (!count[word]++)
            words[++distinct] = word
        letters += length(word)
    }
}
END {
    sort(words, 1, distinct)
    for (i = 1; i <= distinct; i++)
        print words[i], count[words[i]]
    print NR, definitions, letters
}
