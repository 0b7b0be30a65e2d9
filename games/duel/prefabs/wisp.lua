-- The kit's bolt, but one that has been parried is the end of a cantor.
local Bolt = require("kit/prefabs/bolt")

local Wisp = { properties = Bolt.properties, spawns = Bolt.spawns, events = {} }

local RETURNED = 60

---@param hit {entity: Entity, position: vec, normal: vec, owner: Entity?}
function Wisp:on_hit(hit)
    if hit.owner == player then self.damage = RETURNED end
    Bolt.on_hit(self, hit)
end

return Wisp
