#!lua
-- Holds back the posts to a host. Given: its `key`, and for at least how many `milliseconds`.

if redis.call('PTTL', given.key) < given.milliseconds then
  redis.call('SET', given.key, 1, 'PX', given.milliseconds)
end
