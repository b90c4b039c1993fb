about { "The minotaur takes two steps to your one: trap it, and get out",
        map = "labyrinth-1", turns = true }
level { walls = "#", goal = ">" }

-- Rooms are two cells apart, and the cell between them is a wall or a doorway.
player { move = function(dx, dy)
  if open(target.x + dx, target.y + dy) then return 2 * dx, 2 * dy end
end }

local function towards(gap)
  return gap > 0 and 2 or gap < 0 and -2 or 0
end

local minotaur = enemy("minotaur", { from = "M", light = 4, trail = 0 })

function minotaur.step(me)
  why("it closes the gap from side to side if it can, and only then up or down")
  for _ = 1, 2 do
    local across, down = towards(target.x - me.x), towards(target.y - me.y)
    if across == 0 or not move(across, 0) then move(0, down) end
  end
end
