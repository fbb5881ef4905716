#!lua flags=allow-oom
-- Reads a campaign's size. A full server must still tell what fills it.
-- Given: the campaign's `prefix`.

local lasting, passing = measure(given.prefix)
return lasting + passing
