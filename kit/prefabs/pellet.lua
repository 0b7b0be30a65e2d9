-- A ball of energy that bounces until it expires or is caught, and kills what it touches.
local Pellet = {
    properties = {
        life = { default = 10, min = 0.1 },
        damage = { default = 1000, min = 0 },
        green = false,
    },
    parts = { "halo", "trail", "light" },
    events = { "bounced", "greened", "expired" },
    spawns = { "sparks" },
}

local GREEN = vec(0.2, 1, 0.35)

function Pellet:start()
    self:after(self.life, "expire")
    self:on_reload()
end

function Pellet:on_reload()
    if not self.green then return end
    self.passes = "cube energy_glass"
    for _, name in ipairs({ "halo", "trail", "light" }) do self:part(name).color = GREEN end
    self:part("trail").end_color = GREEN
end

---It starts its life afresh, so that a puzzle's second half has as long as its first.
function Pellet:turn_green()
    if self.green then return end
    self.green = true
    self:start()
    sound.play("kit/sounds/puzzles/turn_green.ogg", { at = self })
    self:emit("greened")
end

---What a catcher does to it.
function Pellet:absorb()
    self:destroy()
end

function Pellet:expire()
    level.spawn("sparks", { position = self.world_position })
    sound.play("kit/sounds/puzzles/fizzle.ogg", { at = self.world_position })
    self:emit("expired")
    self:destroy()
end

---@param hit {entity: Entity, position: vec, normal: vec}
function Pellet:on_hit(hit)
    hit.entity:hurt(self.damage, self, hit.normal * -1)
    level.spawn("sparks", { position = hit.position }):look_at(hit.position - hit.normal)
    sound.play("kit/sounds/puzzles/bounce.ogg", { at = hit.position })
    self:emit("bounced")
end

return Pellet
