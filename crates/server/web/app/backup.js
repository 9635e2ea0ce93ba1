// Keeps a copy of this device's accounts in a cookie, since Safari deletes a script's storage after a week.

import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { allAccounts, hasStoredAccounts, setAccounts, watchAccounts } from "./accounts.js";

const RETRY_MS = 5000;

let isSaving = false;
let isOutdated = false;

/** Brings back the accounts if the browser has deleted them, and from then on keeps the copy fresh. */
export async function restoreAccounts() {
  if (!hasStoredAccounts()) {
    const { accounts } = await api.recallDevice();
    // Someone may have joined in another tab meanwhile.
    if (!hasStoredAccounts()) setAccounts(accounts);
  }
  watchAccounts(() => void save());
  void save();
}

async function save() {
  isOutdated = true;
  if (isSaving) return;
  isSaving = true;
  // Storage that is gone is just what the copy is for, so that never overwrites it.
  while (isOutdated && hasStoredAccounts()) {
    isOutdated = false;
    try {
      await api.rememberDevice({ accounts: allAccounts() });
    } catch (error) {
      refusalOnly(error);
      isOutdated = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  isSaving = false;
}
