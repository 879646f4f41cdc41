# Turns help texts into the body of a man page, so that the two cannot disagree.
# A line "@command NAME" starts a further command's section.

function escape(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    while (sub(/`/, "\\fB", text))
        sub(/`/, "\\fR", text)
    return "\\&" text
}

function print_verbatim(first,    i, text) {
    print ".EX"
    for (i = first; i <= count; i++) {
        text = lines[i]
        sub(/^(Usage: |  )/, "", text)
        if (first == 1)
            sub(/^     /, "", text)
        print escape(text)
    }
    print ".EE\n.nh"
}

function print_list(first,    i, text) {
    for (i = first; i <= count; i++) {
        text = lines[i]
        if (text ~ /^  [^ ]/) {
            text = substr(text, 3)
            # A term that fills its column is followed by one space only.
            if (!match(text, /  +/) && !match(text, / [a-z(]/))
                match(text, /$/)
            print ".TP\n.B " escape(substr(text, 1, RSTART - 1))
            text = substr(text, RSTART)
        } else if (text !~ /^ / && lines[i - 1] ~ /^ /) {
            print ".PP"
        }
        sub(/^ +/, "", text)
        if (text != "")
            print escape(text)
    }
}

function print_block(    i, whole, title) {
    for (i = 1; i <= count; i++)
        whole = whole "\n" lines[i]
    if (lines[1] ~ /^Usage: /) {
        if (command == "")
            print ".SH SYNOPSIS"
        print_verbatim(1)
        if (command == "")
            print ".SH DESCRIPTION"
    } else if (lines[1] ~ /:$/ && lines[2] ~ /^  /) {
        title = substr(lines[1], 1, length(lines[1]) - 1)
        print ".SS " escape(title)
        if (title == "Examples")
            print_verbatim(2)
        else if (count > 10 && whole in owner)
            print "As for \\fB" owner[whole] "\\fR."
        else
            print_list(2)
        if (!(whole in owner))
            owner[whole] = command
    } else {
        if (lines[1] !~ /^ /)
            print ".PP"
        print_list(1)
    }
}

function end_block() {
    if (count)
        print_block()
    count = 0
    split("", lines)
}

/^@command / {
    end_block()
    command = substr($0, 10)
    print ".SH " toupper(command)
    next
}
/^$/ { end_block(); next }
{ lines[++count] = $0 }
END { end_block() }
