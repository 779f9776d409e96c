#!lua
-- Runs every check and, only if all of them hold, every write. A script cannot roll back, hence the order;
-- the first line makes Redis refuse it whole when memory is full.
-- Step n acts on KEYS[n]. ARGV holds the number of checks, then for each step its command, its number of
-- arguments and those arguments. A check ends with the reply that it expects, "" standing for none.
local checks = tonumber(ARGV[1])
local at = 2
for step, key in ipairs(KEYS) do
  local last = at + 1 + tonumber(ARGV[at + 1])
  local reply = redis.call(ARGV[at], key, unpack(ARGV, at + 2, last))
  at = last + 1
  if step <= checks then
    if tostring(reply or "") ~= ARGV[at] then
      return 0
    end
    at = at + 1
  end
end
return 1
