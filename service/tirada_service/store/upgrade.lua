-- The steps of upgrade.py, which says what each is given. Each is safe to run twice.
-- There is no "#!lua" line, so that a full server still says which formats it holds.

local steps = {}

-- What is not there needs no upgrade.
local function format_of(body)
  return body and tonumber(string.match(body, '^{"format":(%d+),')) or given.format
end

function steps.formats()
  local found = {}
  for place, each in ipairs(given.places) do
    found[place] = format_of(redis.call('HGET', each[1], each[2]))
  end
  return found
end

local function drop_old_tickets()
  local queue, running = 'rq:queue:' .. given.old_queue_name, 'rq:wip:' .. given.old_queue_name
  for _, tickets in ipairs({
    redis.call('LRANGE', queue, 0, -1),
    redis.call('LRANGE', queue .. ':intermediate', 0, -1),
    redis.call('ZRANGE', running, 0, -1),
  }) do
    for _, ticket in ipairs(tickets) do
      redis.call('UNLINK', given.ticket_prefix .. string.match(ticket, '^[^:]*'))
    end
  end
  redis.call('UNLINK', queue, queue .. ':intermediate', running)
end

function steps.move_work()
  redis.call('DEL', given.format_key)
  drop_old_tickets()
  redis.call('SUNIONSTORE', given.unfinished, given.unfinished, given.old_unfinished)
  local due = redis.call('ZRANGE', given.old_due, 0, -1, 'WITHSCORES')
  for place = 1, #due, 2 do
    -- Release 1.0 committed without waking an idle webhook, so each looks once more.
    local name = due[place]
    local idle = string.format(given.prefix, string.match(name, '^[^:]*')) .. 'webhooks:idle'
    redis.call('ZADD', given.due, redis.call('SISMEMBER', idle, name) == 1 and '0' or due[place + 1], name)
  end
  redis.call('UNLINK', given.old_unfinished, given.old_due)
end

function steps.replace_order()
  if redis.call('HGET', given.state, 'order') == given.old then
    redis.call('HSET', given.state, 'order', given.new)
  end
end

function steps.mark_campaigns()
  for _, each in ipairs(given.campaigns) do
    local records, stamps, name = each[1] .. 'records', each[1] .. 'stamps', each[2]
    local body = redis.call('HGET', records, name)
    if format_of(body) < given.format then
      redis.call('HSET', records, name, (string.gsub(body, '%d+', given.format, 1)))
      redis.call('HSET', stamps, name, given.stamp)
      redis.call('HDEL', stamps, 'bytes', 'bytes_until')
    end
  end
end

function steps.read_events()
  local page = {}
  for place, entry in ipairs(redis.call('XRANGE', given.stream, '-', '+', 'COUNT', 100)) do
    page[place] = { string.sub(entry[1], 1, -3), entry[2][4] }
  end
  return page
end

-- Only those still in the stream, since another process may have moved some. The deletion comes first, and so a full
-- server lets the step through.
function steps.move_events()
  for _, event in ipairs(given.events) do
    local id, body, indexes, old_indexes = unpack(event)
    if redis.call('XDEL', given.stream, id .. '-0') == 1 then
      append(given.prefix, id, body, indexes)
      for _, index in ipairs(old_indexes) do
        redis.call('UNLINK', given.stream .. ':' .. index)
      end
    end
  end
  if redis.call('XLEN', given.stream) == 0 then
    redis.call('UNLINK', given.stream)
    redis.call('HDEL', given.prefix .. 'stamps', 'bytes')
  end
end

function steps.finish()
  if tonumber(redis.call('GET', given.format_key) or 0) < given.format then
    redis.call('SET', given.format_key, given.format)
  end
end

return steps[given.step]()
