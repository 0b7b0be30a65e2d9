-- A box of water to swim in. Light bodies float.
local Water = {
    properties = { color = { type = "color", default = vec(0.3, 0.55, 0.65) } },
    parts = { "surface", "echo" },
    events = {},
}

function Water:start()
    local surface = self:part("surface")
    surface.size = vec(self.size.x, 0.002, self.size.z)
    surface.position = vec(0, self.size.y / 2, 0)
    surface.color = self.color
    self:part("echo").size = self.size
end

Water.on_reload = Water.start

---@param who Entity
function Water:on_enter(who)
    local speed = who.exists and who.velocity and -who.velocity.y or 0
    if speed < 2 then return end
    sound.play("kit/sounds/splash.ogg", { at = who.world_position, volume = math.min(speed / 8, 1) })
end

return Water
