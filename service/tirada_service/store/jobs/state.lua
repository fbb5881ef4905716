-- Makes every change to a job after its start. Each operation is safe to run twice.
-- There is no "#!lua" line, so a full server still lets a job end or be deleted: it refuses a script only if
-- its first write could take memory.
-- `call_script` in state.py gives the fields that every operation has, and keys.py says what each key holds.

local keys, campaign, id, name = given.keys, given.campaign, given.id, given.name

-- Some servers would spell a round number as 1e+08, which no command takes for an integer.
local function call(...)
  local words = { ... }
  for place, word in ipairs(words) do
    if type(word) == 'number' then
      words[place] = string.format('%.0f', word)
    end
  end
  return redis.call(unpack(words))
end

local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function get(field)
  return call('HGET', keys.state, field)
end

local function count(field)
  return tonumber(get(field))
end

local function add_to(hash, field, amount)
  if call('HINCRBY', hash, field, amount) <= 0 then
    call('HDEL', hash, field)
  end
end

-- Make the job's share of the budget for files this many bytes.
local function hold(amount)
  local change = amount - (call('HGET', keys.held, name) or 0)
  if change ~= 0 then
    add_to(keys.held, name, change)
    add_to(keys.bytes, campaign, change)
    add_to(keys.campaign_bytes, 'all', change)
  end
end

-- Give up all that only an unfinished job has.
local function release()
  call('UNLINK', keys.leases, keys.chunks, keys.permit)
  call('SREM', keys.unfinished, name)
  call('SREM', keys.campaign_unfinished, id)
  call('HDEL', keys.reserved, id)
  if call('GET', keys.served) == campaign then
    call('DEL', keys.served)
  end
  local ticket = get('ticket')
  if ticket and call('LREM', keys.queue, 1, ticket) == 1 then
    call('UNLINK', given.ticket_prefix .. ticket)
  end
end

local function forget()
  release()
  call('ZREMRANGEBYLEX', keys.index, '[' .. id, '(' .. id .. '\n')
  call('ZREM', keys.expiry, name)
  call('UNLINK', keys.state, keys.pieces)
  hold(0)
  call('PUBLISH', given.channel, campaign)
end

local function finish(status)
  release()
  if status ~= 'SUCCEEDED' then
    call('UNLINK', keys.pieces)
    call('HSET', keys.state, 'used', get('own_bytes'))
  end
  local expires = now + get('ttl') * 1000
  call('HSET', keys.state, 'status', status, 'finished', now, 'expires', expires)
  call('ZADD', keys.expiry, expires, name)
  hold(count('used'))
  call('PUBLISH', given.channel, campaign)
  return { 'ended', get('kind'), status, now - get('created') }
end

local function fail()
  local reply = finish('FAILED')
  call('HSET', keys.state, 'error', given.error)
  return reply
end

-- The chunk that a worker should take now. The one after the last is the closing, which puts the others together.
local function claimable()
  local lapsed = call('ZRANGE', keys.leases, '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1]
  local next, closing = count('next'), count('chunks') or 0
  if lapsed then
    return tonumber(lapsed)
  elseif next <= closing and (next == count('delivered') or next < closing and get('in_order') == '0') then
    return next
  end
end

local function ticket_waits()
  return call('LPOS', keys.queue, get('ticket')) ~= false
end

-- Campaigns take turns. Sort the queue into rounds: the first ticket of each campaign, then the second of each, and
-- so on. Whoever was served last is last in each round.
local function arrange_queue()
  local waiting, served, counts, entries = call('LRANGE', keys.queue, 0, -1), call('GET', keys.served), {}, {}
  for place, ticket in ipairs(waiting) do
    local whose = string.match(ticket, '^[^-]*')
    counts[whose] = (counts[whose] or 0) + 1
    entries[place] = { place = place, round = counts[whose] + (whose == served and 0.5 or 0) }
  end
  table.sort(entries, function(one, other)
    return one.round < other.round or one.round == other.round and one.place < other.place
  end)
  for place, entry in ipairs(entries) do
    if entry.place ~= place then
      call('LSET', keys.queue, place - 1, waiting[entry.place])
    end
  end
end

-- Queue the spare ticket if there is work that no waiting ticket will see to.
local function ensure_ticket()
  if claimable() and not ticket_waits() then
    local ticket = given.spare_ticket
    call('HSET', given.ticket_prefix .. ticket.id, unpack(ticket.fields))
    call('RPUSH', keys.queue, ticket.id)
    call('HSET', keys.state, 'ticket', ticket.id)
    arrange_queue()
  end
end

local function another_job_waits()
  return call('LLEN', keys.queue) > (ticket_waits() and 1 or 0)
end

-- Store the given pieces, unless their size passes the job's reservation and its campaign's share has no more.
-- Gives the verdict if they do not fit.
local function store_pieces()
  local used = count('used') + given.size
  local more, server = used - call('HGET', keys.held, name), 0
  if more > 0 then
    for _, amount in ipairs(call('HVALS', keys.bytes)) do
      server = server + amount
    end
    local own = call('HGET', keys.bytes, campaign)
    if own + more > (count('home_limit') or math.huge) then
      return { 'home full', count('home_limit') }
    elseif (own + more) * given.share > count('server_limit') - (server - own) then
      return { 'full', count('server_limit') }
    end
    hold(used)
  end
  call('HSET', keys.state, 'used', used)
  for piece, body in pairs(given.pieces) do
    call('HSET', keys.pieces, piece, body)
  end
end

local of_any_job, of_unfinished = {}, {}

function of_any_job.read()
  return { 'job', unpack(call('HMGET', keys.state, unpack(given.fields))) }
end

function of_any_job.forget()
  forget()
  return { 'forgotten' }
end

function of_unfinished.cancel()
  return finish('CANCELLED')
end

-- Whether the ticket has lost the chunk that it took: its lease lapsed, or another has delivered it.
local function has_lost_its_chunk()
  local chunk = get('holder:' .. given.ticket)
  if not chunk then
    return false
  end
  local lapses = tonumber(call('ZSCORE', keys.leases, chunk)) or 0
  return lapses <= now or get('owner:' .. chunk) ~= given.ticket
end

function of_unfinished.fail()
  if has_lost_its_chunk() then
    return { 'idle' }
  end
  return fail()
end

function of_unfinished.ensure_ticket()
  ensure_ticket()
  return { 'idle' }
end

function of_unfinished.arrange_queue()
  arrange_queue()
  return { 'idle' }
end

function of_unfinished.claim()
  local holder = 'holder:' .. given.ticket
  if get(holder) then
    return { 'chunk', count(holder) }
  end
  call('HSETNX', keys.state, 'chunks', given.closing)
  local chunk = claimable()
  local stops = given.only_closing or given.give_way and another_job_waits()
  if not chunk or stops and chunk < given.closing then
    return { 'idle' }
  elseif chunk == count('next') then
    call('HINCRBY', keys.state, 'next', 1)
  elseif call('HINCRBY', keys.state, 'lost:' .. chunk, 1) >= given.most_tries then
    return fail()
  end
  call('ZADD', keys.leases, now + given.lease_milliseconds, chunk)
  call('HSET', keys.state, holder, chunk, 'owner:' .. chunk, given.ticket)
  if call('SET', keys.served, campaign, 'GET') ~= campaign then
    arrange_queue()
  end
  if get('status') == 'QUEUED' then
    call('HSET', keys.state, 'status', 'RUNNING')
    call('PUBLISH', given.channel, campaign)
  end
  ensure_ticket()
  return { 'chunk', chunk }
end

function of_unfinished.renew()
  local chunk = get('holder:' .. given.ticket)
  if chunk and get('owner:' .. chunk) == given.ticket then
    call('ZADD', keys.leases, 'XX', now + given.lease_milliseconds, chunk)
  end
  return { 'idle' }
end

function of_unfinished.deliver()
  local chunk = given.chunk
  -- A failover can lose the claim, where no replica is required. The chunk is then claimed and done again.
  if count('holder:' .. given.ticket) == chunk and call('HEXISTS', keys.chunks, chunk) == 0 then
    local full = store_pieces()
    if full then
      return full
    end
    call('HSET', keys.chunks, chunk, given.delivery)
    call('HINCRBY', keys.state, 'delivered', 1)
    call('HINCRBY', keys.state, 'done', given.done)
    call('ZREM', keys.leases, chunk)
    call('HDEL', keys.state, 'owner:' .. chunk)
    call('PUBLISH', given.channel, campaign)
  end
  call('HDEL', keys.state, 'holder:' .. given.ticket)
  return { 'idle' }
end

function of_unfinished.succeed()
  local full = store_pieces()
  if full then
    return full
  end
  for _, piece in ipairs(given.scratch) do
    call('HINCRBY', keys.state, 'used', 0 - call('HSTRLEN', keys.pieces, piece))
    call('HDEL', keys.pieces, piece)
  end
  call('HSET', keys.state, 'result', given.result, 'summaries', given.summary)
  return finish('SUCCEEDED')
end

local status = get('status')
if not status or call('HEXISTS', keys.records, given.campaign_record) == 0 or (count('expires') or math.huge) <= now then
  if status or call('HEXISTS', keys.held, name) == 1 then
    forget()
  end
  return { 'gone' }
elseif of_any_job[given.operation] then
  return of_any_job[given.operation]()
elseif status == 'QUEUED' or status == 'RUNNING' then
  return of_unfinished[given.operation]()
end
return { 'over' }
