-- The landing at the head of a leg of the way down. It is a checkpoint, heals, and names the move that comes next.
local stands_in = require("scripts/stands_in")

local Leg = {
    properties = {
        move = { type = "text", required = true,
                 choices = { "steps", "jumps", "stones", "crumble", "dash", "run", "leap" } },
        place = { type = "text", required = true }, -- The part of the tower that it is in.
    },
    parts = { "landing", "stand" },
    events = {},
}

---@return integer
function Leg:number()
    return math.tointeger(self.name:match("%d+"))
end

function Leg:reach()
    game.state.run.leg = self:number()
    player.health = player:tuning("health")
    ui.set("lesson", self.move)
    ui.set("place", self.place)
end

function Leg:try_reach()
    if not stands_in(self:part("landing")) or game.state.run.leg >= self:number() then return end
    self:reach()
    player:set_checkpoint(self:part("stand"))
    sound.play("kit/sounds/checkpoint.ogg", { volume = 0.6, pitch = 1.3 - self:number() / 30 })
    game.save()
end

Leg.on_enter = Leg.try_reach

return Leg
