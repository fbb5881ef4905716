#!lua flags=allow-oom
-- One step of a pass over a campaign's erasures. A full server must still erase.
-- Given: the campaign's `id` and `prefix`; what the lease was `last` set to, which is '' at the start, what it becomes
-- `next`, and its `seconds`; and any of: `entries` to put in the place of the events with their ids; `receipts`, each
-- a key, its value as it was read, and what is left of that; and the ids of the erasures that have `ended`, with the
-- keys of the set of campaigns that are `erasing` and of the count of those `erased`.
-- Returns false if another process has the lease. A failover that lost a step leaves another value too.

local lease, history, under_way = given.prefix .. 'eraser', given.prefix .. 'history', given.prefix .. 'erasing'
if (redis.call('GET', lease) or '') ~= given.last then
  return false
end
redis.call('SET', lease, given.next, 'EX', given.seconds)

for id, body in pairs(given.entries or {}) do
  if redis.call('ZREMRANGEBYSCORE', history, id, id) == 1 then
    redis.call('ZADD', history, id, struct.pack('>d', tonumber(id)) .. body)
  end
end

for _, receipt in ipairs(given.receipts or {}) do
  local key, read, left = unpack(receipt)
  if redis.call('GET', key) == read then
    redis.call(unpack(left == '' and { 'DEL', key } or { 'SET', key, left, 'KEEPTTL' }))
  end
end

if given.ended then
  for _, id in ipairs(given.ended) do
    redis.call('HDEL', under_way, id)
  end
  redis.call('DEL', lease)
  redis.call('INCR', given.erased)
  if redis.call('EXISTS', under_way) == 0 then
    redis.call('SREM', given.erasing, given.id)
  end
end
return 1
