#!lua flags=allow-oom
-- Drops an account's memberships whose member went with its campaign, in a deletion or a restore.
-- Given: the key of the account's `index`, and how the keys start of its `key_indexes`, of `campaigns` and of `claims`.

for _, entry in ipairs(redis.call('ZRANGE', given.index, 0, -1)) do
  local campaign, member, key = string.match(entry, '^(%x+)\t(%x+)\t(%x*)$')
  if redis.call('HEXISTS', given.campaigns .. campaign .. ':records', 'member:' .. member) == 0
    and redis.call('EXISTS', given.claims .. campaign) == 0 then -- Or a restore may be about to write it.
    redis.call('ZREM', given.index, entry)
    redis.call('ZREM', given.key_indexes .. key, campaign)
  end
end
