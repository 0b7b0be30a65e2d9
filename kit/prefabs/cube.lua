-- A weight to carry, which turns green any pellet that passes through it.
local Cube = {
    properties = {
        returns = true,
    },
    parts = { "heart" },
    events = { "dissolved", "returned" },
    spawns = { "sparks" },
}

function Cube:start()
    self:every(0.1, "check_depth")
end

-- The engine destroys what falls out of a level, so it must be caught before that.
function Cube:check_depth()
    if self.world_position.y < level.bottom + 15 then self:dissolve() end
end

function Cube:sparkle()
    local green = vec(0.3, 1, 0.45)
    level.spawn("sparks", { position = self.world_position, spread = 360, color = green, end_color = green })
end

function Cube:dissolve()
    if not self.enabled then return end
    self:sparkle()
    sound.play("kit/sounds/puzzles/fizzle.ogg", { at = self.world_position })
    self:emit("dissolved")
    if not self.returns then return self:destroy() end
    self.enabled = false
    self:after(1, "come_back")
end

function Cube:come_back()
    self.position, self.rotation = self.home, self.home_rotation
    self.velocity, self.spin, self.enabled = vec(0, 0, 0), vec(0, 0, 0), true
    self:sparkle()
    sound.play("kit/sounds/puzzles/turn_green.ogg", { at = self, pitch = 0.75 })
    self:emit("returned")
end

---@param who Entity
function Cube:on_enter(who)
    if who.exists then who:send("turn_green") end
end

---@param speed number
function Cube:on_impact(speed)
    sound.play("kit/sounds/puzzles/clang.ogg", { at = self, volume = math.min(speed / 10, 1), pitch = 1.3 })
end

return Cube
