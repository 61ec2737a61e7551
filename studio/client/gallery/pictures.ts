// Each was drawn by `trocar render` from a run of its scenario.
import crossCut from "./pictures/cross_cut.webp";
import drape from "./pictures/drape.webp";
import excision from "./pictures/excision.webp";
import fullCut from "./pictures/full_cut.webp";
import graspAndTurn from "./pictures/grasp_and_turn.webp";
import halfCut from "./pictures/half_cut.webp";
import hammock from "./pictures/hammock.webp";
import lobe from "./pictures/lobe.webp";
import palpation from "./pictures/palpation.webp";
import practiceOrgan from "./pictures/practice_organ.webp";
import practicePad from "./pictures/practice_pad.webp";
import putty from "./pictures/putty.webp";
import retraction from "./pictures/retraction.webp";
import ring from "./pictures/ring.webp";
import ringInstrument from "./pictures/ring_instrument.webp";
import runningSuture from "./pictures/running_suture.webp";
import skinIncision from "./pictures/skin_incision.webp";
import stickyPaddle from "./pictures/sticky_paddle.webp";
import tasksClosure from "./pictures/tasks_closure.webp";
import tasksExcision from "./pictures/tasks_excision.webp";
import tasksIncision from "./pictures/tasks_incision.webp";
import tasksPalpation from "./pictures/tasks_palpation.webp";
import tasksPatternCut from "./pictures/tasks_pattern_cut.webp";
import thinPart from "./pictures/thin_part.webp";
import threeStitches from "./pictures/three_stitches.webp";
import tiltedBlade from "./pictures/tilted_blade.webp";
import wedge from "./pictures/wedge.webp";

const PICTURES = new Map([
  ["cross_cut", crossCut],
  ["drape", drape],
  ["excision", excision],
  ["full_cut", fullCut],
  ["grasp_and_turn", graspAndTurn],
  ["half_cut", halfCut],
  ["hammock", hammock],
  ["lobe", lobe],
  ["palpation", palpation],
  ["practice/organ", practiceOrgan],
  ["practice/pad", practicePad],
  ["putty", putty],
  ["retraction", retraction],
  ["ring", ring],
  ["ring_instrument", ringInstrument],
  ["running_suture", runningSuture],
  ["skin_incision", skinIncision],
  ["sticky_paddle", stickyPaddle],
  ["tasks/closure", tasksClosure],
  ["tasks/excision", tasksExcision],
  ["tasks/incision", tasksIncision],
  ["tasks/palpation", tasksPalpation],
  ["tasks/pattern_cut", tasksPatternCut],
  ["thin_part", thinPart],
  ["three_stitches", threeStitches],
  ["tilted_blade", tiltedBlade],
  ["wedge", wedge],
]);

export const pictureOf = (scenario: string) => PICTURES.get(scenario);
