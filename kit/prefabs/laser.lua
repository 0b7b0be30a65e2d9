-- Shines along its forward, through portals and glass. It calls `shine` on what it meets, and burns what has health.
local Laser = {
    properties = {
        active = true,
        range = { default = 100, min = 0 },
        damage = { default = 10, min = 0 },
        period = { default = 0.25, min = 0.01 },
    },
    parts = { "beam" },
    events = {},
}

local RAY = { passes = "glass energy_glass", player = true }

function Laser:switch_on()
    self.active = true
end

function Laser:switch_off()
    self.active = false
end

---@param hit Hit
function Laser:burn(hit)
    if game.seconds < (self.state.next_burn or 0) then return end
    if hit.entity:hurt(self.damage, self, hit.direction) then
        self.state.next_burn = game.seconds + self.period
    end
end

function Laser:update()
    local beam = self:part("beam")
    if beam.enabled ~= self.active then beam.enabled = self.active end
    if not self.active then return end
    local hit = space.ray(beam.world_position, beam.forward, self.range, RAY)
    local to = vec(0, 0, -(hit and hit.distance or self.range))
    if beam.to ~= to then beam.to = to end
    self:show_spot(hit)
    if not hit then return end
    hit.entity:send("shine", self)
    self:burn(hit)
end

---@param hit Hit?
function Laser:show_spot(hit)
    local spot = self:part("spot")
    if not spot then return end
    if spot.enabled ~= (hit ~= nil) then spot.enabled = hit ~= nil end
    local place = hit and hit.position + hit.normal * 0.08
    if place and spot.world_position:distance(place) > 0.001 then spot.world_position = place end
end

return Laser
