-- Short-lived trees beside a long-lived one, then string-keyed tables.
local function make(depth)
  if depth == 0 then return {} end
  return {make(depth - 1), make(depth - 1)}
end

local function count(tree)
  if not tree[1] then return 1 end
  return 1 + count(tree[1]) + count(tree[2])
end

local kept, total = make(16), 0
for _ = 1, 100 do total = total + count(make(13)) end
for round = 1, 3 do
  local records = {}
  for i = 1, 50000 do records["k" .. i .. ":" .. round] = {i, ("x"):rep(i % 90)} end
  for _, record in pairs(records) do total = total + #record[2] end
end
print(total, count(kept))
