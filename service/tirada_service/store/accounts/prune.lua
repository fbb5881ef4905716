-- Drops an account's memberships whose member went with its campaign, in a deletion or a restore.
-- Given: the key of the account's `index`, and how the keys start of its `key_indexes`, of `campaigns` and of `claims`.
-- It declares no flags and its writes may fail, so that a server that takes no writes still lists memberships.

for _, entry in ipairs(redis.call('ZRANGE', given.index, 0, -1)) do
  local campaign, member, key = string.match(entry, '^(%x+)\t(%x+)\t(%x*)$')
  if redis.call('HEXISTS', given.campaigns .. campaign .. ':records', 'member:' .. member) == 0
    and redis.call('EXISTS', given.claims .. campaign) == 0 then -- Or a restore may be about to write it.
    redis.pcall('ZREM', given.index, entry)
    redis.pcall('ZREM', given.key_indexes .. key, campaign)
  end
end
