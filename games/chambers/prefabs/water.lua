-- Takes the place of the kit's water: this is too cold to swim in. Its position is the middle of its surface.
local Water = {
    properties = { size = vec(10, 0, 10) },
    parts = { "surface", "depths" },
    events = {},
}

function Water:start()
    self:part("surface").size = vec(self.size.x, 0.002, self.size.z)
    self:part("depths").size = vec(self.size.x, 10, self.size.z)
end

Water.on_reload = Water.start

---@param who Entity
function Water:on_enter(who)
    if not who.exists then return end
    sound.play("kit/sounds/splash.ogg", { at = who.world_position })
    if not who:send("dissolve") then who:send("kill") end
end

return Water
