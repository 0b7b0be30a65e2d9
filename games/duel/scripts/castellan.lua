-- The kit's enemy, in armour that only a parry opens. Below half his health he fights harder.
local Enemy = require("kit/prefabs/enemy")

local Castellan = {}
for name, value in pairs(Enemy) do Castellan[name] = value end

local TURNED = 0.9 -- The share of a blow that his armour takes.
local OPENING = 1.6 -- Seconds for which a parry lays him open.
local FURY = "slash + backhand + chop, slam + slash, backhand + slash + slam"

function Castellan:show_bar()
    local fighting = self.sight > 0 and self.health > 0
    ui.set("boss", fighting and { health = self.health / self.state.full_health, exposed = self.state.exposed } or nil)
end

function Castellan:wake()
    self.sight = 60
    self:alert()
    self:show_bar()
end

function Castellan:expose()
    self.state.exposed = true
    self:after(OPENING, "cover")
    self:show_bar()
end

function Castellan:cover()
    self.state.exposed = nil
    self:show_bar()
end

---@param amount number
function Castellan:on_damage(amount)
    if self.state.exposed or self.health <= 0 then
        Enemy.on_damage(self)
    else
        self.health = self.health + amount * TURNED
        sound.play("kit/sounds/weapons/wall.ogg", { at = self })
    end
    self:wake()
end

function Castellan:choose_attack()
    return Enemy.choose_attack(self, self.health < self.state.full_health / 2 and FURY or nil)
end

function Castellan:reset()
    self.sight = 0
    Enemy.reset(self)
    self:cover()
end

return Castellan
