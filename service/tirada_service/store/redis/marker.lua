#!lua flags=allow-oom
-- Writes a marker: see replicas.py. A full server must still acknowledge what it does accept, such as a deletion.
-- Given: the marker's `key`.

-- A restart forgets a replica's offset, but not this count. deploy/replicated-server.sh compares servers by it.
redis.call('INCR', 'tirada:markers')
return redis.call('SET', given.key, '', 'EX', 60)
