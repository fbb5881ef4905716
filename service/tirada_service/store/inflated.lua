-- The length of an event once it is opened. `compressed` in codec.py has the format.

local function inflated_length(body)
  return tonumber(string.match(body, '^{"format":%d+,"inflated":(%d+)')) or #body
end
