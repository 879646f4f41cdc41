-- Exercises the compiler, the virtual machine, the collector and each library.
local function expect(found, wanted)
  print(found)
  assert(found == wanted, ("expected %s, got %s"):format(wanted, found))
end
local function joined(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  return table.concat(words, " ")
end

local composite, primes = {}, {}
for n = 2, 100000 do
  if not composite[n] then
    primes[#primes + 1] = n
    for multiple = n * n, 100000, n do composite[multiple] = true end
  end
end
expect(#primes, 9592)
table.sort(primes, function(a, b) return a > b end)
expect(table.remove(primes, 1), 99991)
table.insert(primes, 2, 0)
expect(joined(table.unpack(table.move(primes, 1, 3, 1, {}))), "99989 0 99971")

-- Compiled from text twice: with constants, which fold, and with variables, which do not.
for operator, wanted in ("+ 9 - 5 * 14 / 3.5 // 3 % 1 ^ 49.0 & 2 | 7 ~ 5 << 28 >> 1 .. 72 \z
    < false <= false > true >= true == false ~= true"):gmatch("(%S+) (%S+)") do
  expect(tostring(load("return 7 " .. operator .. " 2")()), wanted)
  local chunk = load("local a, b = ... return a " .. operator .. " b")
  expect(tostring(load(string.dump(chunk), "dumped", "b")(7, 2)), wanted)
end

for _, name in ipairs{"sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "sqrt", "floor",
                      "ceil", "abs", "deg", "rad", "modf"} do
  print(name, math[name](0.5))
end
expect(joined(math.max(1, 9, 3), math.min(4, 2), math.fmod(-7, 2), math.tointeger(3.0)), "9 2 -1 3")
math.randomseed(42)
print(math.random(1000), math.random())

expect(("hello world"):gsub("(%w)(%w*)", function(a, b) return a:upper() .. b end), "Hello World")
expect(joined(("f(a(b)c)d"):find("%b()")), "2 8")
expect(("%5.2f|%-4d|%x|%q"):format(math.pi, 7, 255, "a\0"), ' 3.14|7   |ff|"a\\0"')
expect(("Ab"):rep(3, "-"):reverse():lower():sub(2, -2), "a-ba-b")
expect(joined(string.unpack("<i3z>d", string.pack("<i3z>d", -5, "hi", 1.5))), "-5 hi 1.5 15")
expect(joined(utf8.len("añb€"), utf8.codepoint("€"), utf8.offset("añb", 3)), "4 8364 4")
expect(joined(tonumber("zz", 36), "0x10" + 1, tonumber("1e2")), "1295 17 100.0")

local meta = {__index = function(_, key) return key .. "!" end}
for _, event in ipairs{"add", "sub", "mul", "band", "concat", "len", "unm", "call"} do
  meta["__" .. event] = function() return event end
end
local o = setmetatable({}, meta)
expect(joined(o + 1, 1 - o, o * o, o & 1, o .. "", #o, -o, o(), o.x),
       "add sub mul band concat len unm call x!")

local closed = false
local squares = coroutine.create(function()
  local _ <close> = setmetatable({}, {__close = function() closed = true end})
  local n = 0
  ::again::
  n = n + 1
  pcall(coroutine.yield, n * n)
  goto again
end)
for n = 1, 3 do expect(select(2, coroutine.resume(squares)), n * n) end
expect(joined(coroutine.close(squares), closed, coroutine.status(squares)), "true true dead")

for _, source in ipairs{"return 1 // 0", "local t = {} return t.a.b", "return {} < 1", "for",
                        "goto nowhere", "return 'open", "local x <const> = 1 x = 2", "f()"} do
  local chunk, message = load(source)
  if chunk then message = select(2, xpcall(chunk, debug.traceback)) end
  print(assert(message))
end

for _, mode in ipairs{"generational", "incremental"} do
  collectgarbage(mode)
  local weak, finalized = setmetatable({}, {__mode = "k"}), 0
  local counted = {__gc = function() finalized = finalized + 1 end}
  for i = 1, 20000 do weak[setmetatable({}, counted)] = tostring(i) end
  collectgarbage()
  collectgarbage()
  expect(joined(finalized, next(weak)), "20000 nil")
end

if io then -- Firmware has no files.
  local file = assert(io.open("scratch", "w+"))
  file:write("line\n", 42, " rest"):seek("set")
  expect(joined(file:read("l", "n", "a")), "line 42  rest")
  expect(file:close() and os.remove("scratch"), true)
  expect(os.date("!%Y-%m-%d", 86400 * 365), "1971-01-01")
end
print("all passed")
