-- A yard and its watch, which is whoever starts inside it.
local Yard = {
    properties = { title = { type = "text", required = true } },
    events = { "entered" },
}

function Yard:start()
    self.state.watch = {}
    for _, near in ipairs(space.near(self, self.size:length() / 2)) do
        local offset = near.world_position - self.world_position
        if near.team == "enemy" and math.abs(offset.x) < self.size.x / 2 and math.abs(offset.z) < self.size.z / 2 then
            table.insert(self.state.watch, near)
        end
    end
end

---@return Entity[] enemies Those of its watch that are not dead.
function Yard:living()
    local living = {}
    for _, enemy in ipairs(self.state.watch) do
        if enemy.exists and enemy.health > 0 then table.insert(living, enemy) end
    end
    return living
end

---@return integer
function Yard:standing()
    return #self:living()
end

---@param who Entity
function Yard:on_enter(who)
    if who ~= player then return end
    game.state.yard = self
    self:emit("entered")
    player:send("take_stock")
end

return Yard
