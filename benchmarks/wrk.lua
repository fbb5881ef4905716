-- Sends the bodies in turn, and counts the answers that are real results.
-- Arguments: a token or "-", a campaign's id or "-", a Lua pattern that a real result matches, then the bodies.

local requests, turn, pattern, threads = {}, 0, nil, {}
good, bad, sample = 0, 0, ""

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  local headers = { ["Content-Type"] = "application/json" }
  if args[1] ~= "-" then
    headers["Authorization"] = "Bearer " .. args[1]
  end
  if args[2] ~= "-" then
    headers["Tirada-Campaign"] = args[2]
  end
  pattern = args[3]
  for i = 4, #args do
    table.insert(requests, wrk.format("POST", nil, headers, args[i]))
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function response(status, _, body)
  if status == 200 and string.find(body, pattern) then
    good = good + 1
  else
    bad, sample = bad + 1, body
  end
end

function done(summary)
  local thread, errors = threads[1], summary.errors
  local failed = thread:get("bad") + errors.connect + errors.read + errors.write + errors.timeout
  print(string.format("RESULT %d %d %d %s", thread:get("good"), failed, summary.duration, thread:get("sample")))
end
