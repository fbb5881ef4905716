-- Drops an account's memberships that a campaign's deletion or restore has ended.
-- Given: the key of the account's `index`, and how the keys start of its `key_indexes`, of `campaigns` and of `claims`.
-- It declares no flags and its writes may fail, so that a server that takes no writes still lists memberships.

for _, entry in ipairs(redis.call('ZRANGE', given.index, 0, -1)) do
  local campaign, member, key = string.match(entry, '^(%x+)\t(%x+)\t(%x*)$')
  local body = redis.call('HGET', given.campaigns .. campaign .. ':records', 'member:' .. member)
  if (not body or string.find(body, '"removed":true', 1, true))
    and redis.call('EXISTS', given.claims .. campaign) == 0 then -- Or a restore may be about to write it.
    redis.pcall('ZREM', given.index, entry)
    redis.pcall('ZREM', given.key_indexes .. key, campaign)
  end
end
