-- Keeps one pellet in the air, fired along its forward.
local pilot = require("kit/scripts/pilot")

local Launcher = {
    properties = {
        active = true,
        speed = { default = 6, min = 0.1, max = 25 },
        life = { default = 10, min = 0.1 },
        delay = { default = 1.5, min = 0.05 },
    },
    parts = { "lamp", "muzzle" },
    events = { "launched" },
    spawns = { "pellet", "sparks" },
}

function Launcher:start()
    pilot.show(self:part("lamp"), self.active)
    self:after(self.delay, "reload")
end

function Launcher:on_reload()
    pilot.show(self:part("lamp"), self.active)
end

---Fires if it should, and otherwise looks again later.
function Launcher:reload()
    local last = self.state.pellet
    if self.active and self.enabled and not (last and last.exists) then self:launch() end
    self:after(self.delay, "reload")
end

function Launcher:launch()
    self.state.pellet = level.spawn("pellet", {
        position = self:part("muzzle").world_position, velocity = self.forward * self.speed, life = self.life,
        owner = self,
    })
    sound.play("kit/sounds/puzzles/launch.ogg", { at = self })
    self:emit("launched")
end

function Launcher:switch_on()
    self.active = true
    self:on_reload()
end

function Launcher:switch_off()
    self.active = false
    self:on_reload()
end

return Launcher
