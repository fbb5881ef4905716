#!lua flags=no-writes
-- Tells whether some records are all as they were, which takes a fraction of what loading them does.
-- Given: the campaign's `prefix`, the `stamps` that they had, by name, and their `count`.

local own, stamps = given.prefix .. 'stamps', given.stamps

-- Redis keeps a small hash as a list, and each HGET walks it. If much of it is asked for, one walk does for all.
if redis.call('HLEN', own) <= 4 * given.count then
  local all = redis.call('HGETALL', own)
  for i = 1, #all, 2 do
    if stamps[all[i]] == all[i + 1] then
      stamps[all[i]] = nil
    end
  end
end
for name, stamp in pairs(stamps) do
  local key = string.byte(name) == 64 and 'tirada:c:shared:stamps' or own -- As keys.py says of "@".
  if (redis.call('HGET', key, name) or '') ~= stamp then
    return 0
  end
end
return 1
