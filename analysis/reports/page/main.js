// Draws a report's charts. Everything else is in the HTML as it stands.
import "./density.js";
import { drawLearningCurves } from "./learning.js";
import { all } from "./markup.js";
import { drawTraces } from "./traces.js";

drawTraces();
for (const section of all(document, ".learning")) drawLearningCurves(section);
