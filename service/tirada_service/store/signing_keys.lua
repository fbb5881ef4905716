#!lua
-- Changes the sorted sets of signing `keys` and of `withdrawn` ones, in one step. It is safe to run twice.
-- Given those two, and any of:
--   `withdrawing`: pairs of a key's SHA-1 and when it was made
--   `private`: a key to add, as of `made_at`, or else as the newest. A withdrawn one is never added
--   `only_first`: to add none beside another, so that processes which start together agree

local newest = redis.call('ZRANGE', given.keys, -1, -1, 'WITHSCORES')[2]
if given.private and not (newest and given.only_first) then
  local time = redis.call('TIME')
  local now = string.format('%.0f', math.max(time[1] * 1000000 + time[2], (newest or 0) + 1))
  redis.call('ZADD', given.keys, 'NX', given.made_at or now, given.private)
end

for _, each in ipairs(given.withdrawing or {}) do
  redis.call('ZADD', given.withdrawn, each[2], each[1])
end
for _, private in ipairs(redis.call('ZRANGE', given.keys, 0, -1)) do
  if redis.call('ZSCORE', given.withdrawn, redis.sha1hex(private)) then
    redis.call('ZREM', given.keys, private)
  end
end
