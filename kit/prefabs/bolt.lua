-- A burning shot, slow enough to be dodged or parried.
local Bolt = {
    properties = { damage = { default = 15, min = 0 } },
    spawns = { "sparks" },
    events = {},
}

---@param hit {entity: Entity, position: vec, normal: vec, owner: Entity?}
function Bolt:on_hit(hit)
    local owner = hit.owner and hit.owner.exists and hit.owner or self
    local hurt = hit.entity:hurt(self.damage, owner, hit.normal * -1)
    level.spawn("sparks", { position = hit.position }):look_at(hit.position - hit.normal)
    sound.play(hurt and "kit/sounds/weapons/flesh.ogg" or "kit/sounds/weapons/wall.ogg", { at = hit.position })
    self:destroy()
end

return Bolt
