#!/bin/sh
# Starts a server of compose.replicated.yml, so that it never leads those that have more data than it has.
# It runs in the data folder, and hands its arguments on. SELF, SERVERS and SENTINELS are addresses.

server() { timeout 3 valkey-cli -e -p 6379 -h "$@" 2>/dev/null; }
others() { for each in $SERVERS; do [ "$each" = "$SELF" ] || echo "$each"; done; }
has_files() { [ -s appendonlydir/appendonly.aof.manifest ]; }

named_primary() {
    for each in $SENTINELS; do
        timeout 3 valkey-cli -e -p 26379 -h "$each" sentinel get-master-addr-by-name tirada 2>/dev/null |
            grep -m 1 . && return
    done
}

others_are_empty() {
    for other in $(others); do [ "$(server "$other" dbsize)" = 0 ] || return 1; done
}

# Replicas copy even an empty primary. So one that has lost its data stays away until the sentinels have replaced it.
first_role() {
    primary=$(named_primary) || return 1
    if [ "$primary" != "$SELF" ]; then
        echo "replicaof $primary 6379"
    else
        { has_files || others_are_empty; } && echo "# A primary follows nobody."
    fi
}

# How far a server has got, by the count that Tirada adds to before it acknowledges a change. It fails for an empty one.
progress() {
    keys=$(server "$1" dbsize) && [ "$keys" -gt 0 ] && count=$(server "$1" get tirada:markers) && echo "${count:-0}"
}

# Two of the three servers have each acknowledged change. So one that has as much as another has them all.
has_everything() {
    server "$SELF" role | grep -qx -e master -e connected && return
    mine=$(progress "$SELF") || return 1
    for other in $(others); do theirs=$(progress "$other") && [ "$mine" -ge "$theirs" ] && return; done
    return 1
}

# Each server records its role in node.conf, and starts in it again.
if ! { has_files && [ -s node.conf ]; }; then
    echo "Waiting for the sentinels to name another primary, or for the other servers to prove empty."
    until role=$(first_role); do sleep 0.5; done
    echo "$role" > node.conf
fi

# Sentinels rank replicas by an offset that a restart forgets. They promote none whose priority is 0.
(until has_everything && server "$SELF" config set replica-priority 100 > /dev/null; do sleep 0.5; done &)
exec valkey-server node.conf "$@" --replica-priority 0
