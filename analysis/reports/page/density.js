// uPlot draws at the screen's density, which is too coarse for paper. It reads this as it loads.
Object.defineProperty(window, "devicePixelRatio", { value: Math.max(2, window.devicePixelRatio) });
