#!lua flags=allow-oom
-- Puts a staged campaign in the place of another, in one step, if the claim on the staged one is still the caller's.
-- Given: the campaign's `id`, `prefix` and `own_claim`; the `staged_id` and `staged_prefix`, with their `claim` and
-- its `owner`; a `pattern` that finds the keys of both; the keys of the sets of live `campaigns` and of
-- `unsettled` ones; and the `channel`.
-- Also the stamps that were `read` of the campaign's records, by name.
-- Returns 'swapped', 'busy' if another process is at the campaign, or 'changed' if one of those records has.

if redis.call('GET', given.claim) ~= given.owner then
  return false
elseif redis.call('EXISTS', given.own_claim) == 1 then
  return 'busy'
end
for name, seen in pairs(given.read) do
  if (redis.call('HGET', given.prefix .. 'stamps', name) or '') ~= seen then
    return 'changed'
  end
end

local old, staged, cursor = {}, {}, '0'
repeat
  local found = redis.call('SCAN', cursor, 'MATCH', given.pattern, 'COUNT', 10000)
  cursor = found[1]
  for _, key in ipairs(found[2]) do
    if string.sub(key, 1, #given.prefix) == given.prefix then
      old[key] = true
    elseif string.sub(key, 1, #given.staged_prefix) == given.staged_prefix then
      staged[key] = given.prefix .. string.sub(key, #given.staged_prefix + 1)
    end
  end
until cursor == '0'

for key in pairs(old) do
  redis.call('UNLINK', key)
end
for key, name in pairs(staged) do
  redis.call('RENAME', key, name)
end
redis.call('SADD', given.campaigns, given.id)
redis.call('SREM', given.unsettled, given.id, given.staged_id)
redis.call('DEL', given.claim)
redis.call('PUBLISH', given.channel, given.id)
return 'swapped'
