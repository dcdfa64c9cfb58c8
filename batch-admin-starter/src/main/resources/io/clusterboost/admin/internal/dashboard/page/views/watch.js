// A stock step stores no history, so the page keeps the counts that it sees while it is open.
import { serverNow } from "../core/http.js";
import { isRunning } from "./facts.js";

const MOST_RATES = 600;
const RECENT_RATES = 5;
const LEAST_MILLIS = 1000;

let watched = {};

export function withWatchedRates(step, progress) {
  if (progress.parallel) return progress;
  const seen = { id: step.stepExecutionId, at: serverNow(), rows: progress.rows };
  if (watched.id !== seen.id) watched = { ...seen, rates: [] };
  if (isRunning(step) && seen.rows > 0 && seen.at - watched.at >= LEAST_MILLIS) {
    const rowsPerSecond = ((seen.rows - watched.rows) * 1000) / (seen.at - watched.at);
    watched = {
      ...seen,
      rates: [...watched.rates, { start: watched.at, end: seen.at, rowsPerSecond }].slice(-MOST_RATES),
    };
  }
  const recent = watched.rates.slice(-RECENT_RATES);
  const mean = recent.length ? recent.reduce((sum, rate) => sum + rate.rowsPerSecond, 0) / recent.length : null;
  return { ...progress, rates: watched.rates, rowsPerSecond: mean };
}
