title: Sales proposal
description: A short offer to a client, or the executive summary of a long one.
criteria:
  - id: problem-cost
    question: Does it state the client's problem with a figure for what that problem costs them?
    severity: critical
    fix: State the client's problem with a figure for what it costs them.
    scope: somewhere
  - id: advantage
    question: Does it name one specific advantage that competitors lack, rather than general claims such as quality or experience?
    severity: major
    fix: Replace the general claims with one specific advantage that competitors lack.
    scope: somewhere
  - id: proof
    question: Does it give a specific case study or testimonial from another client?
    severity: major
    fix: Add a case study or testimonial from another client, with its result.
    scope: somewhere
  - id: next-step
    question: Does it propose a specific next step with a date or deadline?
    severity: critical
    fix: Add a specific next step with its date.
    scope: somewhere
  - id: price
    question: Does it state the price of the offer?
    severity: critical
    fix: State the price of the offer.
    scope: somewhere
  - id: risk
    question: Does it name a risk to the project and how that risk will be handled?
    severity: major
    fix: Add one risk to the project and how it will be handled.
    scope: somewhere
  - id: one-page
    question: Does it fit on one page?
    severity: minor
    rule: {max_pages: 1}
