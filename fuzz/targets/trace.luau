-- Runs a script, and gives what it printed and returned, or nil if it met a limit.

local function same(...) return ... end
local function power(a, b) return a ^ b end
local function remainder(a, b) return a % b end
local function after_count(_, ...) return ... end

local names = ...
local special = {power = power, remainder = remainder, stored_many = after_count}
local hooks = {}
for place, name in names do
  hooks[place] = special[name] or same
end
table.insert(hooks, {})
table.insert(hooks, {}) -- for the fields of `ctx`, all of which are nil

return function(script, is_metered)
  local told = {}
  local function tell(...)
    for i = 1, select("#", ...) do
      local value = select(i, ...)
      local is_plain = type(value) ~= "table" and type(value) ~= "function"
      table.insert(told, if is_plain then (tostring(value):gsub("0x%x+", "")) else type(value))
    end
  end

  setfenv(script, {
    print = tell, select = select, type = type, ipairs = ipairs, setmetatable = setmetatable,
    state = {}, ctx = {}, a = 2, b = 3, c = "4", n = 5, s = "s", t = {1, 2}, f = same,
  })
  if is_metered then
    script = script(table.unpack(hooks))
  end

  local results = table.pack(pcall(script))
  if results[1] then
    tell(table.unpack(results, 1, results.n))
  elseif tostring(results[2]):find("memory") or tostring(results[2]):find("overflow") then
    return nil
  end
  return table.concat(told, " ")
end
