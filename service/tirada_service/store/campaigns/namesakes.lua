#!lua flags=no-writes
-- Finds the namesake with the highest number in one stretch of ids, among characters in play and archived ones.
-- Both are read at one instant, so none is missed for being archived or restored meanwhile.
-- Given: the keys of the `indexes`, whose entries are an id, a column and a folded name, parted by tabs; the folded
-- `stem`; the id to start `after`; and the `count` to read from each index.
-- Returns the id to carry on after ('' at the end), and that namesake's name ('' if there is none).

local stem, start = given.stem, given.after == '' and '-' or '(' .. given.after .. '\n'
local last, best, highest = '', '', nil

-- The digits of a namesake's number, without leading zeros. They may be too many for a number of Lua's.
local function number_of(name)
  if string.sub(name, 1, #stem) ~= stem then
    return nil
  end
  local rest = string.sub(name, #stem + 1)
  local digits = rest == '' and '1' or string.match(rest, '^ (%d+)$') or string.match(rest, '^ ?#(%d+)$')
    or string.match(rest, '^ ?%((%d+)%)$')
  return digits and string.match(digits, '^0*(.*)')
end

for _, index in ipairs(given.indexes) do
  -- A line feed sorts right after the tab that ends an id.
  local stop = last == '' and '+' or '(' .. last .. '\n'
  local entries = redis.call('ZRANGE', index, start, stop, 'BYLEX', 'LIMIT', 0, given.count)
  if #entries == given.count then
    last = string.match(entries[#entries], '^[^\t]*')
  end
  for _, entry in ipairs(entries) do
    local name = string.match(entry, '^[^\t]*\t[^\t]*\t([^\t]*)')
    local number = number_of(name)
    if number and (not highest or #number > #highest or #number == #highest and number > highest) then
      best, highest = name, number
    end
  end
end
return { last, best }
