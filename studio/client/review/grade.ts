// The grade, and the reasons for it.
import type { Criterion, Reviewed } from "../protocol";
import type { Playhead } from "../session/playhead";
import { watch } from "../session/value";
import type { Studio } from "../studio";
import { button } from "../widgets/controls";
import { type Child, element, fill, shape } from "../widgets/dom";
import { icon } from "../widgets/icons";
import { counted } from "../widgets/words";

type Grade = NonNullable<Reviewed["grade"]>;

export const scoreOf = (grade: Grade) => String(Number(grade.score.toFixed(1)));

function reason(criterion: Criterion, playhead: Playhead): HTMLElement {
  const { label, met, critical, value, limits, lost, advice, step } = criterion;
  const cost = met ? "" : critical ? "Critical" : `−${lost.toFixed(1)}`;
  const parts = [
    icon(met ? "met" : critical ? "warning" : "close"),
    element("strong", "", met && critical ? `Avoided: ${label}` : label),
    element("span", "cost", cost),
    element("span", "measure", value, limits !== "" && element("span", "", ` · ${limits}`)),
    !met && advice !== "" && element("span", "advice", advice),
  ];
  const className = `reason ${met ? "met" : critical ? "critical" : "missed"}`;
  if (step === null) return element("div", className, ...parts);
  return Object.assign(button(className, () => playhead.seek(step), ...parts), { title: "Go to this moment" });
}

function dial(grade: Grade): HTMLElement {
  const ring = { cx: 40, cy: 40, r: 35, pathLength: 100 };
  const arc = shape("circle", { ...ring, class: "arc", "stroke-dasharray": `${grade.score} ${100 - grade.score}` });
  return element("div", "dial", shape("svg", { viewBox: "0 0 80 80" }, shape("circle", ring), arc),
    element("span", "score", scoreOf(grade)));
}

function graded(grade: Grade, playhead: Playhead): Child[] {
  const severity = ({ critical, lost }: Criterion) => (critical ? 1000 : lost);
  const missed = grade.criteria.filter(({ met }) => !met).sort((a, b) => severity(b) - severity(a));
  const met = grade.criteria.filter((criterion) => criterion.met);
  const errors = missed.filter(({ critical }) => critical).length;
  const list = (criteria: Criterion[]) => element("div", "reasons", ...criteria.map((one) => reason(one, playhead)));
  return [
    element("div", `verdict ${grade.passed ? "passed" : "failed"}`, dial(grade),
      element("div", "", element("h2", "", grade.passed ? "Passed" : "Not passed"),
        element("p", "note", `The pass mark is ${grade.pass} of 100.`),
        errors > 0 && element("p", "errors", counted(errors, "critical error")))),
    element("p", "note", "These grades have not been validated clinically."),
    missed.length > 0 && list(missed),
    met.length > 0 && element("details", { className: "fold inner", open: missed.length === 0 },
      element("summary", "", `${met.length} of ${grade.criteria.length} criteria met`), list(met)),
  ];
}

export function gradePanel({ session, playhead }: Studio): HTMLElement {
  const panel = element("section", "stack grade");
  watch([session.reviewed], () => {
    const attempt = session.reviewed.now.at(0);
    if (!attempt) return fill(panel);
    const { grade, name, trainee, synthetic, ungraded } = attempt;
    const who = [trainee, synthetic && "Scripted attempt", name].filter(Boolean).join(" · ");
    fill(panel, element("p", "note who", who),
      ...(grade ? graded(grade, playhead) : [element("h2", "", "No grade"), element("p", "brief", ungraded)]));
  });
  return panel;
}
