-- Luau's library as scripts get it: each call pays for its size before it starts, tables have one
-- order, and no address shows. Prices are in the meter's ticks.

local host = ...
local charge, compare, pass_values, sweep, change = host.charge, host.compare, host.pass_values, host.sweep, host.change
local key, stored, rank, metamethod = host.key, host.stored, host.rank, host.metamethod
local LARGEST = 2 ^ 30

-- Luau makes a string of a number wherever it wants text.
local function spelt(value)
	if type(value) == "number" then host.intern(tostring(value)) end
	return value
end

local function size(value)
	if type(value) == "string" then return #value end
	if type(value) == "table" then return rawlen(value) end
	return if type(spelt(value)) == "number" then 32 else 0
end

-- A position or a count. What C makes of one that does not fit an `int` depends on the processor.
local function whole(value)
	local number = tonumber(value)
	if number == nil then return value end
	return if number == number then (math.modf(math.clamp(number, -LARGEST, LARGEST))) else 0
end

-- The first `bits` arguments of `native` are cut to 32 bits, and the rest are `int`s. C does neither
-- the same everywhere for a number that is too large.
local function fitting(native, bits)
	return function(...)
		local mended
		for index = 1, select("#", ...) do
			local number = tonumber((select(index, ...)))
			if number and not (math.abs(number) < if index <= bits then 2 ^ 63 else 2 ^ 31) then
				mended = mended or table.pack(...)
				mended[index] = if index <= bits then 0 else whole(number)
			end
		end
		if mended then return native(table.unpack(mended, 1, mended.n)) end
		return native(...)
	end
end

local function span(first, last)
	return math.max(0, (tonumber(last) or 0) - (tonumber(first) or 0) + 1)
end

local function spread(...)
	local count = select("#", ...)
	if count > 16 then pass_values(count) end
	return ...
end

local function made(...)
	for index = 1, select("#", ...) do host.made((select(index, ...))) end
	return ...
end

local function expect_table(value, name)
	if type(value) ~= "table" then error(`invalid argument #1 to '{name}' (table expected, got {type(value)})`, 0) end
end

-- Order

local function by_rank(first, second) return rank(first) < rank(second) end

local function comparisons_to_sort(count) return 2 * count * select(2, math.frexp(count)) end

local function append_sorted(keys, more, before)
	compare(comparisons_to_sort(#more))
	table.sort(more, before)
	table.move(more, 1, #more, #keys + 1, keys)
end

local function keys_of(subject)
	sweep()
	local numbers, strings, others = {}, {}, {}
	for name in next, subject do
		local group = if type(name) == "number" then numbers elseif type(name) == "string" then strings else others
		table.insert(group, name)
	end
	local keys = {}
	charge(2000)
	host.look_up(#numbers + #strings)
	append_sorted(keys, numbers)
	append_sorted(keys, strings)
	append_sorted(keys, others, by_rank)
	return keys
end

local function kind(name) return if type(name) == "number" then 1 elseif type(name) == "string" then 2 else 3 end

local function precedes(first, second)
	if kind(first) ~= kind(second) then return kind(first) < kind(second) end
	return if kind(first) == 3 then by_rank(first, second) else first < second
end

-- `ev` and `ctx` are empty, and each is a view of another table.
local records = host.records

local function contents(subject) return records[subject] or subject end

-- A walk is a place among a table's keys, as they were when it was made.
local function walk_of(subject, stores)
	local keys = keys_of(subject)
	return { subject = subject, keys = keys, stores = stores, length = rawlen(subject), gone = 0, passed = 0, last = nil }
end

-- Of the keys that a table gains on the way, a walk meets those that lengthen a list.
local function advance(walk)
	local subject, last = walk.subject, walk.last
	while true do
		local name = walk.keys[walk.passed + 1]
		local following = type(last) == "number" and last >= 0 and last < LARGEST and last // 1 + 1
		local comes_first = following and (type(name) ~= "number" or following < name)
		if comes_first and (rawget(subject, following) ~= nil or rawlen(subject) > math.max(following, walk.length)) then
			name = following
		elseif name ~= nil then
			walk.passed += 1
		end
		last, walk.last = name, name
		if name == nil then return nil end
		local value = rawget(subject, name)
		if value ~= nil then return name, value end
	end
end

local function has_every_key(walk)
	local subject, unknown = walk.subject, 0
	sweep()
	host.look_up(#walk.keys)
	for _ in next, subject do unknown += 1 end
	for _, name in walk.keys do
		if rawget(subject, name) ~= nil then unknown -= 1 end
	end
	return unknown == 0
end

local function seek(walk, after)
	local keys = walk.keys
	while walk.gone < #keys and rawget(walk.subject, keys[walk.gone + 1]) == nil do walk.gone += 1 end
	local low, high = walk.gone, if after == nil then walk.gone else #keys
	while low < high do
		local middle = (low + high) // 2
		compare(1)
		if precedes(after, keys[middle + 1]) then high = middle else low = middle + 1 end
	end
	walk.passed, walk.last = low, after
end

local function first_entry(subject)
	sweep()
	local least, strings = nil, 0
	for name in next, subject do
		if type(name) == "string" then strings += 1 end
		local are_alike = type(name) == type(least) and (type(name) == "number" or type(name) == "string")
		if least == nil or (if are_alike then name < least else precedes(name, least)) then least = name end
	end
	compare(strings)
	if least == nil then return nil end
	return least, rawget(subject, least)
end

local base = {}

-- `stores` changes whenever any table may have gained a key.
function base.next(subject, after)
	expect_table(subject, "next")
	subject = contents(subject)
	local walks, stores = host.walks()
	local walk = walks[subject]
	if walk and after ~= nil and rawequal(walk.last, after) then return advance(walk) end
	if not (walk and walk.stores == stores) then
		-- Most who ask for the first key want no other, so it takes a second asking to sort them.
		if after == nil and not (rawequal(walks.asked, subject) and walks.asked_at == stores) then
			walks.asked, walks.asked_at = subject, stores
			if walk then walk.last = nil end
			return first_entry(subject)
		elseif walk and has_every_key(walk) then
			walk.stores, walk.gone = stores, 0
		else
			walk = walk_of(subject, stores)
			walks[subject] = walk
		end
	end
	seek(walk, after)
	return advance(walk)
end

function base.pairs(subject)
	expect_table(subject, "pairs")
	return base.next, subject, nil
end

local function each_entry(subject)
	expect_table(subject, "next")
	-- The loop may hand its keys to `next`, which must not take them for those of an earlier walk.
	local earlier = host.walks()[subject]
	if earlier then earlier.last = nil end
	return advance, walk_of(contents(subject))
end

local function each_result(iterator, argument, first)
	if iterator == base.next and first == nil then return each_entry(argument) end
	-- Luau would go through a table itself.
	if type(iterator) == "table" then return function(...) return iterator(...) end, argument, first end
	return iterator, argument, first
end

local function iterate(subject, argument, first)
	if type(subject) == "table" then
		local custom = metamethod(subject, "__iter")
		if custom then return each_result(custom(subject)) end
		if not metamethod(subject, "__call") then return each_entry(subject) end
	end
	return each_result(subject, argument, first)
end

-- Text

local function show(value)
	if type(value) == "function" then return "function" end
	if type(value) == "table" and not metamethod(value, "__tostring") then return "table" end
	return tostring(spelt(value))
end

function base.tostring(value) return host.made(show(value)) end

function base.tonumber(value, ...)
	charge(4 * size(value))
	return tonumber(value, ...)
end

function base.print(...)
	local parts = table.pack(...)
	for index = 1, parts.n do parts[index] = show(parts[index]) end
	host.log(table.concat(parts, "\t", 1, parts.n))
end

-- Errors

local function settle(began, succeeded, ...)
	if succeeded then return spread(true, ...) end
	return false, host.caught(began, (...))
end

function base.pcall(...) return settle(host.spent(), pcall(...)) end

-- Numbers

function base.select(index, ...) return select(whole(index), ...) end

local bits = {}

for name, native in bit32 do
	local takes_many = name == "band" or name == "bor" or name == "bxor" or name == "btest"
	bits[name] = fitting(native, if takes_many then math.huge elseif name == "replace" then 2 else 1)
end

-- Tables

function base.setmetatable(subject, metatable)
	host.metatable(metatable)
	return setmetatable(subject, metatable)
end

function base.rawset(subject, name, value) return rawset(subject, key(name), stored(value)) end

function base.unpack(subject, first, last)
	first, last = whole(first or 1), whole(last or size(subject))
	pass_values(span(first, last))
	return table.unpack(subject, first, last)
end

local tables = { unpack = base.unpack }

for _, name in { "clone", "maxn", "clear" } do
	local native = table[name]
	tables[name] = function(subject)
		sweep()
		return native(subject)
	end
end

function tables.find(subject, value, first)
	compare(size(subject) / 4)
	sweep()
	return table.find(subject, value, whole(first))
end

function tables.create(count, value)
	count = whole(count)
	charge(10 * span(1, count))
	change(span(1, count), false)
	return table.create(count, value)
end

function tables.insert(subject, ...)
	if select("#", ...) ~= 2 then
		change(1, (...) == nil)
		return table.insert(subject, ...)
	end
	local position, value = ...
	charge(4 * size(subject))
	change(1, value == nil)
	return table.insert(subject, key(whole(position)), value)
end

function tables.remove(subject, position)
	if position ~= nil then charge(4 * size(subject)) end
	change(0, true)
	return table.remove(subject, whole(position))
end

function tables.move(subject, first, last, to, into)
	first, last, to = whole(first), whole(last), whole(to)
	local count = span(first, last)
	charge(60 * count)
	host.look_up(count)
	expect_table(subject, "move")
	if into == nil then into = subject end
	expect_table(into, "move")
	if type(to) ~= "number" then error(`invalid argument #4 to 'move' (number expected, got {type(to)})`, 0) end
	-- One entry at a time, since each may erase a key or add one.
	local moved = table.move(subject, first, last, 1, {})
	for index = 1, count do rawset(into, key(to + index - 1), stored(moved[index])) end
	return into
end

function tables.concat(subject, separator, first, last)
	first, last = whole(first or 1), whole(last or size(subject))
	charge(120 * span(first, last))
	if type(subject) == "table" and tonumber(first) and tonumber(last) then
		for index = first, last do spelt(rawget(subject, index)) end
	end
	return host.made(table.concat(subject, spelt(separator), first, last))
end

function tables.sort(subject, before)
	local most = comparisons_to_sort(size(subject))
	compare(most)
	-- `before` may be a library function, which pays nothing itself.
	if before ~= nil then host.convert(most) end
	return table.sort(subject, before)
end

-- Strings

local strings, unicode = {}, {}

for _, name in { "len", "lower", "upper", "reverse" } do
	local native = string[name]
	strings[name] = function(text) return host.made(native(spelt(text))) end
end

local char, unicode_char = fitting(string.char, 0), fitting(utf8.char, 0)

function strings.char(...) return host.made(char(...)) end

function strings.sub(text, first, last) return host.made(string.sub(spelt(text), whole(first), whole(last))) end

function strings.byte(text, first, last) return spread(string.byte(spelt(text), whole(first), whole(last))) end

function strings.rep(text, count)
	charge(span(1, count) * math.max(1, size(text)))
	return host.made(string.rep(text, whole(count)))
end

-- Puts what x86 makes of a number that is too large for its `%d` or `%c` in the number's place.
local function fit_to_format(format, values)
	local index = 0
	charge(20 * #format)
	for letter in string.gmatch(format, "%%[-+ #0-9.]*(.?)") do
		if letter == "%" then continue end
		index += 1
		local number = tonumber(values[index])
		if not number or not string.find("cdiouxX", letter, 1, true) then continue end
		local most = if letter == "c" then 2 ^ 31 elseif letter == "d" or letter == "i" then 2 ^ 63 else 2 ^ 64
		if not (number < most and number >= -math.min(most, 2 ^ 63)) then
			values[index] = if letter == "c" then 0 else -2 ^ 63
		end
	end
end

function strings.format(format, ...)
	local values, all_fit = table.pack(...), true
	for index = 1, values.n do
		local value = values[index]
		if type(value) == "table" or type(value) == "function" then values[index] = show(value) end
		-- The C library shows the sign of a NaN, which differs between processors.
		if type(value) == "number" and value ~= value then values[index] = math.abs(value) end
		charge(300 + 4 * size(values[index]))
		all_fit = all_fit and math.abs(tonumber(value) or 0) < 2 ^ 31
	end
	if not all_fit and type(format) == "string" then fit_to_format(format, values) end
	local text = string.format(format, table.unpack(values, 1, values.n))
	charge(4 * size(format) + 20 * math.min(#text, 500 * values.n))
	return host.made(text)
end

local function price_search(text, wanted) charge((size(text) + 1) * (10 + size(wanted) / 16)) end

local function price_match(text, pattern, replacement)
	local length = size(text)
	if type(spelt(replacement)) ~= "string" then replacement = "" end
	if type(spelt(pattern)) == "string" then host.pattern(length, pattern, #replacement) end
end

function strings.find(text, pattern, first, plain)
	-- A pattern with no special character is searched for as plain text.
	price_search(text, pattern)
	if not plain then price_match(text, pattern) end
	return made(string.find(text, pattern, whole(first), plain))
end

function strings.match(text, pattern, first)
	price_match(text, pattern)
	return made(string.match(text, pattern, whole(first)))
end

function strings.gmatch(text, pattern)
	price_match(text, pattern)
	local iterator = string.gmatch(text, pattern)
	return function() return made(iterator()) end
end

function strings.gsub(text, pattern, replacement, most)
	price_match(text, pattern, replacement)
	local replace = replacement
	if type(replacement) == "function" then
		replace = function(...) return spelt((replacement(made(...)))) end
	elseif type(replacement) == "table" then
		replace = function(capture)
			compare(1)
			host.look_up(1)
			return spelt(replacement[made(capture)])
		end
	end
	return made(string.gsub(text, pattern, replace, whole(most)))
end

function strings.split(text, separator)
	price_search(text, separator)
	charge(60 * size(text))
	text, separator = string.sub(text, 1), string.sub(if separator == nil then "," else separator, 1)
	-- One part at a time, so that each is paid for before the next is made.
	local parts, first = {}, 1
	while first <= #text or (separator ~= "" and first == #text + 1) do
		local stop = if separator == "" then first + 1 else string.find(text, separator, first, true) or #text + 1
		table.insert(parts, host.made(string.sub(text, first, stop - 1)))
		first = stop + #separator
	end
	change(#parts, false)
	return parts
end

function unicode.char(...) return host.made(unicode_char(...)) end

for _, name in { "len", "codepoint", "offset" } do
	local native = utf8[name]
	unicode[name] = function(text, first, second)
		charge(6 * size(text))
		return spread(native(text, whole(first), whole(second)))
	end
end

-- Modules

local function require(name)
	local body, number_or_result = host.module(name)
	if not body then return number_or_result end
	local result = body()
	host.note_module(number_or_result, result)
	return result
end

-- Hooks

-- An operator on what are not two numbers.
local function overloaded(name, first, second)
	local custom = metamethod(first, "__" .. name) or metamethod(second, "__" .. name)
	if custom then return (custom(first, second)) end
	local types = if type(first) == type(second) then type(first) else type(first) .. " and " .. type(second)
	error("attempt to perform arithmetic (" .. name .. ") on " .. types, 3)
end

-- Here Luau would take `math.pow` for its own, which is the platform's.
local function power(value, exponent)
	local x, y = tonumber(value), tonumber(exponent)
	return if x and y then host.pow(x, y) else overloaded("pow", value, exponent)
end

-- Luau's own formula, in steps that no C compiler can fuse.
local function remainder(value, divisor)
	local x, y = tonumber(value), tonumber(divisor)
	return if x and y then x - x // y * y else overloaded("mod", value, divisor)
end

local function stored_many(count, ...)
	for _ = 1, count do change(1, true) end
	return ...
end

local hooks = {
	toll = host.toll,
	made = host.made,
	spelt = spelt,
	power = power,
	remainder = remainder,
	key = key,
	stored = stored,
	stored_many = stored_many,
	spread = spread,
	iterate = iterate,
}

return { base = base, bit32 = bits, table = tables, string = strings, utf8 = unicode, hooks = hooks, require = require }
