#!lua flags=allow-oom
-- Puts a staged campaign in the place of another, in one step, if the claim on the staged one is still the caller's.
-- Given: the campaign's `id`, `prefix` and `own_claim`; the `staged_id` and `staged_prefix`, with their `claim` and
-- its `owner`; the `staged` keys; the campaign's `old` keys, the stamps that it had when they were `listed`, and a
-- `pattern` that finds them again; the keys of the sets of live `campaigns` and of `unsettled` ones; and the `channel`.
-- Also the stamps that were `read` of the campaign's records, by name.
-- Returns 'swapped', 'busy' if another process is at the campaign, or 'changed' if one of those records has.

if redis.call('GET', given.claim) ~= given.owner then
  return false
elseif redis.call('EXISTS', given.own_claim) == 1 then
  return 'busy'
end

local function still_hold(stamps)
  for name, seen in pairs(stamps) do
    if (redis.call('HGET', given.prefix .. 'stamps', name) or '') ~= seen then
      return false
    end
  end
  return true
end

local function remove(keys)
  for _, key in ipairs(keys) do
    redis.call('UNLINK', key)
  end
end

if not still_hold(given.read) then
  return 'changed'
elseif still_hold(given.listed) then
  remove(given.old)
else
  local cursor = '0'
  repeat
    local found = redis.call('SCAN', cursor, 'MATCH', given.pattern, 'COUNT', 10000)
    cursor = found[1]
    remove(found[2])
  until cursor == '0'
end

for _, key in ipairs(given.staged) do
  if redis.call('EXISTS', key) == 1 then -- A receipt may have expired.
    redis.call('RENAME', key, given.prefix .. string.sub(key, #given.staged_prefix + 1))
  end
end
redis.call('SADD', given.campaigns, given.id)
redis.call('SREM', given.unsettled, given.id, given.staged_id)
redis.call('DEL', given.claim)
redis.call('PUBLISH', given.channel, given.id)
return 'swapped'
