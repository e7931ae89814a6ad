-- Luau's library as scripts get it: each call pays for its size before it starts, tables have one
-- order, and no address shows. Prices are in the meter's ticks.

local host = ...
local charge, compare, list, sweep, change = host.charge, host.compare, host.list, host.sweep, host.change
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
	return if number == number then math.clamp(number, -LARGEST, LARGEST) else 0
end

local function span(first, last)
	return math.max(0, (tonumber(last) or 0) - (tonumber(first) or 0) + 1)
end

local function spread(...)
	local count = select("#", ...)
	if count > 16 then list(count) end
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

-- `ev` and `ctx` are empty, and stand for the fields that this lists.
local records = host.records

local function contents(subject)
	local names = records[subject]
	if not names then return subject end
	local copy = {}
	for _, name in names do copy[name] = subject[name] end
	return copy
end

local base = {}

function base.next(subject, after)
	expect_table(subject, "next")
	subject = contents(subject)
	sweep()
	local least
	for name in next, subject do
		compare(2)
		if (after == nil or precedes(after, name)) and (least == nil or precedes(name, least)) then least = name end
	end
	if least == nil then return nil end
	return least, rawget(subject, least)
end

function base.pairs(subject)
	expect_table(subject, "pairs")
	subject = contents(subject)
	local keys, index = keys_of(subject), 0
	return function()
		while index < #keys do
			index += 1
			local value = rawget(subject, keys[index])
			if value ~= nil then return keys[index], value end
		end
		return nil
	end, subject, nil
end

local function iterate(subject, argument, first)
	if subject == base.next and first == nil then return base.pairs(argument) end
	if type(subject) ~= "table" then return subject, argument, first end
	local custom = metamethod(subject, "__iter")
	if custom then return iterate(custom(subject)) end
	if metamethod(subject, "__call") then
		return function(...) return subject(...) end, argument, first
	end
	return base.pairs(subject)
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

-- Tables

function base.setmetatable(subject, metatable)
	host.metatable(metatable)
	return setmetatable(subject, metatable)
end

function base.rawset(subject, name, value) return rawset(subject, key(name), stored(value)) end

function base.unpack(subject, first, last)
	first, last = whole(first or 1), whole(last or size(subject))
	list(span(first, last))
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
	-- One entry at a time, since each may erase a key or add one.
	local moved = table.move(subject, first, last, 1, {})
	for index = 1, count do rawset(into, key(to + index - 1), stored(moved[index])) end
	return into
end

function tables.concat(subject, separator, first, last)
	first, last = whole(first or 1), whole(last or size(subject))
	charge(120 * span(first, last))
	if type(subject) == "table" and tonumber(first) and tonumber(last) then
		for index = first // 1, last // 1 do spelt(rawget(subject, index)) end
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

function strings.char(...) return host.made(string.char(...)) end

function strings.sub(text, first, last) return host.made(string.sub(spelt(text), whole(first), whole(last))) end

function strings.byte(text, first, last) return spread(string.byte(spelt(text), whole(first), whole(last))) end

function strings.rep(text, count)
	charge(span(1, count) * math.max(1, size(text)))
	return host.made(string.rep(text, whole(count)))
end

function strings.format(format, ...)
	local values = table.pack(...)
	for index = 1, values.n do
		local value = values[index]
		if type(value) == "table" or type(value) == "function" then values[index] = show(value) end
		-- The C library shows the sign of a NaN, which differs between processors.
		if type(value) == "number" and value ~= value then values[index] = math.abs(value) end
		charge(300 + 4 * size(values[index]))
	end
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
	local advance = string.gmatch(text, pattern)
	return function() return made(advance()) end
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

function unicode.char(...) return host.made(utf8.char(...)) end

for _, name in { "len", "codepoint", "offset" } do
	local native = utf8[name]
	unicode[name] = function(text, first, second)
		charge(6 * size(text))
		return spread(native(text, whole(first), whole(second)))
	end
end

-- Hooks

local function power(value, exponent)
	if type(value) == "number" and type(exponent) == "number" then return math.pow(value, exponent) end
	local custom = metamethod(value, "__pow") or metamethod(exponent, "__pow")
	return if custom then custom(value, exponent) else math.pow(value, exponent)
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
	key = key,
	stored = stored,
	stored_many = stored_many,
	spread = spread,
	iterate = iterate,
}

return { base = base, table = tables, string = strings, utf8 = unicode, hooks = hooks }
