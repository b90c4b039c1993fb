#!/bin/sh
# Series, summaries and plots of a rule, and of one that fails.
. tests/support/lib.sh

plotted() {
    scurry sweep outbreak --vary reach=1,2 --ticks 30 --seeds 2 --summary --plot rule.svg >rule.csv
    has "$(head -n 1 rule.csv)" outbreak.reach,runs,agents_mean
    has "$(head -n 1 rule.csv)" sick_mean,sick_sd,sick_min,sick_max
    has "$(xmllint --xpath 'string(/*)' rule.svg)" 'outbreak.reach (cells)'
}
check 'a rule is summed and plotted by its states' plotted

cat >brief.lua <<'END'
param("last", 0, { min = 0, max = 99 })
function choose(me)
  if tick >= p.last then error("too late") end
end
END

failing() {
    for threads in 1 4; do
        exits 2 'too late' sweep brief.lua --vary last=99,25,5 --ticks 40 --series --every 20 --threads $threads --plot none.svg
        same "$(cut -d , -f 1,3 out | tr '\n' ' ')" 'brief.last,tick 99,0 99,20 99,40 25,0 25,20 '
        exits 2 'too late' sweep brief.lua --vary last=99,25,5 --ticks 40 --summary --seeds 3 --threads $threads
        same "$(cut -d , -f 1,2 out | tr '\n' ' ')" 'brief.last,runs 99,3 '
    done
    [ ! -e none.svg ]
}
check 'a failure ends a series at its tick, and leaves no plot or part of a summary' failing
