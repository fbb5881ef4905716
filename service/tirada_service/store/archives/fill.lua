#!lua
-- Runs a batch of writes, if the claim is still the caller's. A full server refuses the whole batch.
-- Given: the `claim`'s key, its `owner`, the `seconds` that it lasts from now, and the `writes`: each is a
-- command, or the word 'event' and what `append` takes.

if redis.call('GET', given.claim) ~= given.owner then
  return false
end
redis.call('EXPIRE', given.claim, given.seconds)
for _, write in ipairs(given.writes) do
  if write[1] == 'event' then
    append(unpack(write, 2))
  else
    redis.call(unpack(write))
  end
end
return 1
