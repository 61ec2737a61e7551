# What `compare` works out from problems.json and from its runs.

# Every run of one round. The contenders take turns at each resolution, so that they share any noise.
def plan($finest; $references):
    .contenders as $contenders | .problems[] | . as $problem
    | (if $references then first($references[] | select(.id == $problem.id).value | numbers | select(. != 0))
         // error("the references have no value for \($problem.id)")
       else .reference end) as $reference
    | .resolutions[] as $resolution | $contenders[] | select($resolution <= ([.finest, $finest] | min))
    | {problem: $problem.name, contender: .name, $resolution, $reference, is_sofa: has("sofa"),
       arguments: ($problem.parameters + .sofa + {$resolution} | to_entries | map("\(.key)=\(.value)"))};

def quickest_of_rounds:
    group_by(.place) | map(min_by(.seconds)
        | {problem, contender, resolution, is_sofa, value, reference, error: (.value / .reference - 1), seconds, work});

# Error can pass through zero as a mesh is refined, so a run counts only if its contender's finer ones do too.
def quickest_within($limit):
    [.[] | select(.error | fabs > $limit)] as $misses
    | map(. as $run | select(all($misses[]; .contender != $run.contender or .resolution < $run.resolution)))
    | min_by(.seconds);

def versus($trocar; $sofa): {$trocar, $sofa, ratio: (if $trocar then $sofa.seconds / $trocar.seconds else null end)};

def comparisons($resolution):
    map(select(.resolution == $resolution)) as $alike
    | ($alike[] | select(.is_sofa | not)) as $trocar
    | ($alike[] | select(.contender == "SOFA converged").error | fabs) as $limit
    | ($alike[] | select(.is_sofa) | {kind: "same mesh"} + versus($trocar; .)),
      {kind: "matched error"} + versus(map(select(.is_sofa | not)) | quickest_within($limit);
                                       map(select(.is_sofa)) | quickest_within($limit));

def summary($problems; $resolution; $machine):
    quickest_of_rounds as $runs
    | {$machine, $runs,
       comparisons: [$problems[].name as $name | $runs | map(select(.problem == $name)) | comparisons($resolution)]};

def digits($count): if . == 0 then 0 else pow(10; $count - 1 - (fabs | log10 | floor)) as $unit
    | (. * $unit | round) / $unit end;
def percent: "\(if . > 0 then "+" else "" end)\(100 * . | digits(2))%";
def outcome: if . then "\(.seconds | digits(3)) s, \(.error | percent)" else "never within it" end;
def row: "| \(map(tostring) | join(" | ")) |";
def heading: row, "|" + (map("---|") | add);

def tables:
    (["Problem", "Simulator", "Resolution", "Time, error", "Substeps or iterations a step"] | heading),
    (.runs[] | [.problem, .contender, .resolution, outcome, .work] | row),
    "",
    (["Same mesh", "Trocar", "Against", "Its time, error", "Speed"] | heading),
    (.comparisons[] | select(.kind == "same mesh")
        | [.sofa.problem, (.trocar | outcome), .sofa.contender, (.sofa | outcome), "\(.ratio | digits(3))×"] | row),
    "",
    (["Matched error", "Trocar", "Resolution", "Against", "Its time, error", "Resolution", "Speed"] | heading),
    (.comparisons[] | select(.kind == "matched error")
        | [.sofa.problem, (.trocar | outcome), .trocar.resolution // "", .sofa.contender, (.sofa | outcome),
           .sofa.resolution, if .ratio then "\(.ratio | digits(3))×" else "" end] | row);

def verdict($target):
    .comparisons[0] | ((.trocar.error | fabs) <= (.sofa.error | fabs)) as $is_as_good
    | "On the block at resolution \(.sofa.resolution), Trocar is \(.ratio | digits(3)) times as fast as converged SOFA,"
      + " with \(if $is_as_good then "no greater" else "GREATER" end) error. The target, at 32, is \($target): "
      + if .sofa.resolution != 32 then "not measured." elif $is_as_good and .ratio >= $target then "met."
        else "MISSED." end;

def csv:
    ["problem", "contender", "resolution", "seconds", "error", "value", "reference", "work"] as $keys
    | $keys, (.runs[] | [.[$keys[]]]) | map(tostring) | join(",");
