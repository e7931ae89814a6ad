-- What telosMUD gives to scripts and fracas does not, made of what fracas does give.
local telos = {}

function telos.say(speaker, text)
  speaker:send(speaker:name() .. " says, '" .. text .. "'")
end

function telos.emote(actor, text)
  actor:send(actor:name() .. " " .. text)
end

function telos.act(actor, text, _, victim, to)
  local names = {n = actor:name(), N = if victim then victim:name() else "", ["$"] = "$"}
  local hearer = if to == "victim" then victim else actor
  if hearer then hearer:send((string.gsub(text, "%$(.)", names))) end
end

function telos.damage(victim, blow)
  victim:damage{amount = blow.amount or 0, type = blow.type, resource = blow.resource}
end

function telos.drain(from, pool, amount, to)
  local taken = math.min(math.floor(amount), from:resource(pool))
  if taken <= 0 then return end
  from:modify_resource(pool, -taken)
  if to then to:heal(pool, taken) end
end

function telos.apply_affect(bearer, affect, options)
  local duration, magnitude = math.floor(options.duration or 0), options.magnitude or 0
  bearer:apply_affect(affect, {
    duration = if duration > 0 then duration else nil,
    magnitude = if magnitude > 0 then magnitude else nil,
  })
end

-- telosMUD has no teams: anyone else in the room is an enemy, one step away.
function telos.is_enemy(one, other)
  return other ~= nil and one ~= other
end

function telos.distance(one, other)
  return if one == other then 0 else 1
end

function telos.room(occupant)
  return {around = occupant}
end

function telos.scan(room)
  local living = room.around:allies()
  for _, enemy in room.around:enemies() do table.insert(living, enemy) end
  return living
end

function telos.occupants(room)
  local others = telos.scan(room)
  local own = table.find(others, self)
  if own then table.remove(others, own) end
  return others
end

function telos.broadcast(room, text)
  room.around:send(text)
end

-- A script may have variables of these names.
telos.roll, telos.now = roll, now

function telos.signal(name, payload)
  local numbers = {}
  for key, value in if type(payload) == "table" then payload else {} do
    if type(key) == "string" and type(value) == "number" then numbers[key] = value end
  end
  self:emit(name, numbers)
end

return telos
