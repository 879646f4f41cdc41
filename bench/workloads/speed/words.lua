-- Counts, ranks, compares and compresses the words of a text: tables, strings, calls and arithmetic.
local file = assert(io.open(arg[1], "rb"))
local text = file:read("a")
file:close()

local Tally = {}
Tally.__index = Tally

function Tally.new()
  return setmetatable({counts = {}, keys = {}}, Tally)
end

function Tally:add(key)
  local count = self.counts[key]
  if not count then self.keys[#self.keys + 1] = key end
  self.counts[key] = (count or 0) + 1
end

function Tally:ranked()
  local counts = self.counts
  table.sort(self.keys, function(a, b)
    if counts[a] ~= counts[b] then return counts[a] > counts[b] end
    return a < b
  end)
  return self.keys
end

local function edit_distance(a, b)
  local above = {}
  for j = 0, #b do above[j] = j end
  for i = 1, #a do
    local row, letter = {[0] = i}, a:byte(i)
    for j = 1, #b do
      local change = letter == b:byte(j) and 0 or 1
      row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + change)
    end
    above = row
  end
  return above[#b]
end

local function lzw_codes(data)
  local codes, next_code, written, prefix = {}, 256, 1, data:byte(1)
  for i = 2, #data do
    local byte = data:byte(i)
    local key = prefix * 256 + byte
    if codes[key] then
      prefix = codes[key]
    else
      codes[key], next_code, written, prefix = next_code, next_code + 1, written + 1, byte
    end
  end
  return written
end

local words, phrases, previous, total = Tally.new(), Tally.new(), "", 0
for word in text:lower():gmatch("%a+") do
  words:add(word)
  phrases:add(previous .. " " .. word)
  previous, total = word, total + 1
end

local ranked, entropy, distance = words:ranked(), 0, 0
for rank, word in ipairs(ranked) do
  local share = words.counts[word] / total
  entropy = entropy - share * math.log(share, 2)
  distance = distance + edit_distance(word, ranked[rank % #ranked + 1])
end
print(("%d words, %.4f bits each, distance %d"):format(total, entropy, distance))
print(table.concat(phrases:ranked(), "\n", 1, 50))
print(lzw_codes(text))
