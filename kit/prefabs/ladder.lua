-- Stands on its position, against a wall behind it, and is climbed from its own +Z.
local Ladder = {
    properties = {
        height = { default = 3, min = 0.5, max = 200 },
        width = { default = 0.6, min = 0.2, max = 10 },
        rungs = true,
    },
    parts = { "reach" },
    events = {},
    spawns = { "Box" },
}

---@param size vec
---@param position vec
function Ladder:add_bar(size, position)
    table.insert(self.state.bars, level.spawn("Box", {
        parent = self, size = size, position = position, solid = false, texture0 = "kit/textures/wood.png", tile = 1,
    }))
end

function Ladder:start()
    local reach = self:part("reach")
    reach.size = vec(self.width, self.height, 0.2)
    reach.position = vec(0, self.height / 2, 0.1)
    for _, bar in ipairs(self.state.bars or {}) do bar:destroy() end
    self.state.bars = {}
    if not self.rungs then return end
    for side = -1, 1, 2 do
        self:add_bar(vec(0.06, self.height + 0.3, 0.08), vec(side * self.width / 2, self.height / 2 + 0.15, 0.05))
    end
    for height = 0.3, self.height, 0.3 do self:add_bar(vec(self.width, 0.04, 0.04), vec(0, height, 0.05)) end
end

Ladder.on_reload = Ladder.start

return Ladder
