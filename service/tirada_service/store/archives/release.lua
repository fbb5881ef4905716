#!lua flags=allow-oom
-- Lets go of a campaign whose keys have all been removed, if the claim is still the caller's.
-- Given: the `claim`'s key, its `owner`, the key of the set of `unsettled` campaigns, the campaign's `id`, and the
-- key that counts what has been `erased`.

if redis.call('GET', given.claim) == given.owner then
  redis.call('DEL', given.claim)
  redis.call('SREM', given.unsettled, given.id)
  redis.call('INCR', given.erased)
end
