// The campaign's save.

import { type CampaignAction, type CampaignView, make } from "../../engine";
import { GameSave } from "../../state/saves";

export const CAMPAIGN = "reinforce/campaign";

export const campaign = new GameSave<CampaignAction, CampaignView>({
  name: "campaign",
  screen: CAMPAIGN,
  look: { do: "look" },
  act: (action, options) => make("campaign", action, options),
  describe: ({ title, today }) => `The campaign “${title}”, on ${today}`,
});

// The first release kept only the last campaign that was replaced.
campaign.stored.moveIntoHistory("campaign:previous", campaign.replacedNews);

export const order = (action: CampaignAction): Promise<void> => campaign.order(action);
