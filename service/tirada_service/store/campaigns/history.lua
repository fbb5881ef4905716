#!lua flags=no-writes
-- Reads events whose ids lie between `low` and `high`, each with its marks. entries.py has their format.
-- Given too: the campaign's `prefix`; the `cursors` that must be ids of events; whether to read `backward`; the `count`
-- wanted and the `bytes` to stop after; the `reader`, a member (with none, secrets are read too); the `filters`, each
-- some indexes of which an event must be in one; and the index, if any, that it must stay `outside`.
-- Returns the id to carry on beyond if it ran out of work allowed ('' if not), the erasures that are under way,
-- and then an entry and its marks for each event.

local prefix, reader, backward = given.prefix, given.reader, given.backward
local history, low, high, wanted, room = prefix .. 'history', given.low, given.high, given.count, given.bytes
local MOST_STEPS, IDS_AT_A_TIME = 1500, 32
local ENTRIES_AT_A_TIME = 8 -- An entry's size is known only once it has been copied here.
local steps = 0

local function digits(number)
  return string.format('%.0f', number)
end

local function fetch(id)
  return redis.call('ZRANGE', history, id, id, 'BYSCORE')[1]
end

for _, cursor in ipairs(given.cursors) do
  if not fetch(cursor) then
    return false
  end
end

-- An index's `count` of ids, and a function to `read` those from one place up to another.
local function open(name)
  local key = history .. ':' .. name
  local held = string.sub(name, 1, 1) == '#' and (redis.call('HGET', history .. ':lookups', name) or '')
  local function read(from, to)
    steps = steps + 1
    local ids = held and string.sub(held, from * 8 + 1, to * 8)
      or redis.call('GETRANGE', key, digits(from * 8), digits(to * 8 - 1))
    return { struct.unpack('>' .. string.rep('d', to - from), ids) }
  end
  return { count = (held and #held or redis.call('STRLEN', key)) / 8, read = read }
end

local function count_below(index, id)
  local from, to = 0, index.count
  while from < to do
    local middle = math.floor((from + to) / 2)
    if index.read(middle, middle + 1)[1] < id then from = middle + 1 else to = middle end
  end
  return from
end

local function is_in(filter, id)
  for _, index in ipairs(filter) do
    local place = count_below(index, id)
    if place < index.count and index.read(place, place + 1)[1] == id then
      return true
    end
  end
  return false
end

local filters, outside = {}, { given.outside and open(given.outside) }
for place, names in ipairs(given.filters) do
  filters[place] = { count = 0 }
  for at, name in ipairs(names) do
    filters[place][at] = open(name)
    filters[place].count = filters[place].count + filters[place][at].count
  end
end
table.sort(filters, function(one, other) return one.count < other.count end)
local narrowest = table.remove(filters, 1)

-- The next events, each as its id and, if that came at no cost, its entry.
local function candidates()
  local found = {}
  if not narrowest then
    local from, to, count = '(' .. digits(low), '(' .. digits(high), math.min(wanted, ENTRIES_AT_A_TIME)
    local entries = backward and redis.call('ZRANGE', history, to, from, 'BYSCORE', 'REV', 'LIMIT', 0, count)
      or redis.call('ZRANGE', history, from, to, 'BYSCORE', 'LIMIT', 0, count)
    for place, entry in ipairs(entries) do
      found[place] = { id = struct.unpack('>d', entry), entry = entry }
    end
    return found
  end
  for _, index in ipairs(narrowest) do
    local edge = count_below(index, backward and high or low + 1)
    local from = backward and math.max(0, edge - IDS_AT_A_TIME) or edge
    local to = backward and edge or math.min(index.count, edge + IDS_AT_A_TIME)
    local ids = from < to and index.read(from, to) or {}
    for place = 1, to - from do
      found[#found + 1] = low < ids[place] and ids[place] < high and { id = ids[place] } or nil
    end
  end
  table.sort(found, function(one, other) return backward and one.id > other.id or not backward and one.id < other.id end)
  return { unpack(found, 1, IDS_AT_A_TIME) }
end

local function passes(id)
  for _, filter in ipairs(filters) do
    if not is_in(filter, id) then
      return false
    end
  end
  return not is_in(outside, id)
end

local reply, examined = { '', redis.call('HVALS', prefix .. 'erasing') }, 0
repeat
  local some = wanted > 0 and candidates() or {}
  for _, each in ipairs(some) do
    if backward then high = each.id else low = each.id end
    steps = steps + 1
    if passes(each.id) then
      local id = digits(each.id)
      local entry = each.entry or fetch(id)
      local _, length, secret_for = struct.unpack('>dI4s', entry)
      if not reader or secret_for == '' or secret_for == reader then
        wanted = wanted - 1
        reply[#reply + 1] = { entry, redis.call('HGET', prefix .. 'records', 'marks:' .. id) or '' }
      end
      examined, room = examined + 1, room - length
    end
    if wanted == 0 then
      return reply
    elseif steps >= MOST_STEPS or examined > 1 and room < 0 then
      reply[1] = digits(each.id)
      return reply
    end
  end
until #some == 0
return reply
