-- Scripts that try to outrun their budgets. The tests stop each one, and the benchmark times it.

--- loop
while true do end
--- loop in pcall
while true do pcall(function() while true do end end) end
--- errors in pcall
while true do pcall(error, "again") end
--- host errors in pcall
while true do pcall(self.attr, self, "nothing") end
--- deep errors in pcall
local t = setmetatable({}, {__index = function(t, n) return if n == 0 then error("deep") else t[n - 1] end})
while true do pcall(function() return t[60] end) end
--- recursion
local function dive() return 1 + dive() end
while true do pcall(dive) end
--- recursion through the library
local function dive() string.gsub("a", "a", dive) end
while true do pcall(dive) end
--- long body
local x = 1
while true do $(x = x % 7 // 0.3 )$ end
--- long body of tiny numbers
local x, y = 1e-310, 0
while true do $(y = x * 0.9 / 1.1 )$ end
--- powers
local x = 1.0001
while true do local _ = x ^ 12345.678 end
--- remainders
while true do math.fmod(1e308, 3e-308) end
--- comparing long strings
local a = string.rep("x", 900000)
local b, less = a .. "y", false
while true do $(less = a < b )$ end
--- comparing on the way out
local a, b, less = "", "", false
local function dive(n)
	if n > 0 then dive(n - 1) else a = string.rep("x", 900000) b = a .. "y" end
	$(less = a < b )$
end
dive(50)
--- long numerals
local s, x = string.rep("0", 500000) .. "1", 0
while true do $(x = s + s )$ end
--- hard numerals
local s, x = "2.47032822920623272088284396434110686182529901307162382212792841250337753635104375932649918180817996189898282347722858865463328355177969898199387398005390939063150356595155702263922908583924491051844359318028499365361525003193704576782492e-324", 0
while true do x = s + s end
--- short numerals
local s, x = "9e-323", 0
while true do x = s + s + s + s end
--- numerals made inside a chain
local s, x = "00000000", 0
local spy = setmetatable({}, {__concat = function(_, joined) s = joined return "" end})
for _ = 1, 16 do local _ = spy .. s .. s end
while true do x = s + s end
--- doubling
local s = "x"
while true do pcall(function() s ..= s end) end
--- joining numbers
while true do local _ = 1.2345678912345e-300 .. 0.1 end
--- huge rep
pcall(string.rep, "x", 1e10)
--- rep of nothing
while true do string.rep("", 1e9) end
--- huge concat
pcall(table.concat, table.create(2000, string.rep("x", 50000)))
--- concat of numbers
local t = table.create(1000, 1.2345678912345e-300)
while true do table.concat(t) end
--- wide formats
while true do string.format("%99.99f", 1e308) end
--- copying strings
local s = string.rep("x", 100000)
while true do s:sub(2) end
--- plain find
local s, wanted = string.rep("x", 200000), string.rep("x", 1000) .. "y"
while true do s:find(wanted, 1, true) end
--- backtracking
string.find(string.rep("a", 20000), "(.-)(.-)(.-)(.-)%1%2%3%4%d")
--- balanced brackets
string.find(string.rep("(", 200000), "%b()")
--- huge set
local s, set = string.rep("z", 2000), "[" .. string.rep("y", 2000) .. "z]*!"
while true do s:find(set) end
--- empty replacements
local s, with = string.rep("x", 5000), string.rep("%0", 5000)
while true do s:gsub("", with) end
--- split
local s = string.rep("x,", 5000)
while true do s:split(",") end
--- sort
local t = {}
for i = 1, 3000 do t[i] = i * 7919 % 3001 end
while true do table.sort(t) end
--- sort of long strings
local t, s = {}, string.rep("x", 100000)
for i = 1, 2000 do t[i] = s end
t[1] = s .. "y"
while true do table.sort(t) end
--- huge move
pcall(table.move, {}, 1, 1e9, 2)
--- inserting at the front
local t = table.create(100000, 1)
while true do table.insert(t, 1, 1) end
--- searching a table
local t = table.create(100000, 1)
while true do table.find(t, 2) end
--- emptied table
local t = table.create(200000, 1)
table.clear(t)
while true do next(t) end
--- rehashing
local t = table.create(100000, 1)
while true do t.a = 1 t.a = nil t.b = 1 t.b = nil end
--- rehashing a full table
local t = {}
for i = 1, 2048 do t[-i] = 1 end
for i = 1, 1e9 do t[-i] = nil t[-i - 2048] = 1 end
--- chain of metatables
local t, x = {x = 1}, 0
for _ = 1, 98 do t = setmetatable({}, {__index = t}) end
while true do $(x = t.x )$ end
--- passing many values
local function sink(...) end
local function pass(...) while true do sink(...) end end
pass(unpack(table.create(7000, 1)))
--- returning more and more values
local function more(n) if n > 0 then return 1, more(n - 1) end end
while true do pcall(more, 15000) end
--- pairs
local t = {a = 1, b = 2, 3, [true] = 4, [self] = 5}
while true do for _ in t do end end
--- next
local t = table.create(50, 1)
while true do next(t, 25) end
--- next from anywhere
local t = table.create(500, 1)
for i = 1, 1e9 do t[1] = i next(t, i * 7 % 500) end
--- a list that never ends
local t = {1}
for i in t do t[i + 1] = 1 end
--- bits
while true do bit32.bxor(1e30, 2, 3, 4) end
--- tables
while true do local _ = {} end
--- hoarding
local t = {}
while true do t = {t, t, t, t, t, t, t, t} end
--- closures
for i = 1, 1e9 do local _ = function() return i end end
--- dice
while true do roll("1000d2ro1!kh500") end
--- reading
while true do local _ = ev.other:name() end
--- requests
while true do self:damage{amount = 1, type = "fire"} end
--- printing
while true do print(1.5, self) end
--- shared tables in state
local empty = table.create(200000)
for i = 1, 4000 do state[i] = empty end
--- colliding numbers
local t, keys, x = {}, {$numbers}
local absent = table.remove(keys)
for _, key in ipairs(keys) do t[key] = true end
while true do $(x = t[absent] )$ end
--- colliding numbers behind metatables
local t, keys, x = {}, {$numbers}
for _, key in ipairs(keys) do table.insert(t, key, true) end
for _ = 1, 20 do t = setmetatable(table.clone(t), {__index = t}) end
while true do $(x = t[keys[1]] )$ end
--- colliding names
local t, keys, x = {}, ([[$names]]):split(",")
local absent = table.remove(keys)
for _, key in ipairs(keys) do t[key] = true end
while true do $(x = t[absent] )$ end
--- making colliding strings
local keys = ([[$names]]):split(",")
while true do keys[1]:lower() end
--- making colliding numerals
local numerals = {$numerals}
while true do table.concat(numerals) end
--- listing
while true do self:allies() end
--- asking about others
while true do local _ = self:distance(ev.other) + self:cooldown("rest") end
--- calling
while true do self:call("rest", self) end
--- adding parts
while true do rx:add_damage{dice = "1d6", type = "fire"} end
--- multiplying
while true do rx:modify("mult", 1.5) end
--- requiring
while true do require("m0") end
--- requiring what fails
while true do pcall(function() return require("m0") end) end
-- module
local t = {$(1, )$}
error("no")
--- looping in a module
require("m0")()
-- module
return function() while true do end end
--- comparing a module's long strings
local a, b = unpack(require("m0"))
while true do local _ = a < b end
-- module
local long = "$(0123456789012345678901234567890123456789)$"
return {long .. "a", long .. "b"}
