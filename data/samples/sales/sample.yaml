title: Cold-room monitoring for Harbourline Foods
checklist: sales-proposal
description: A one-page sales proposal with vague claims and no clear next step.
