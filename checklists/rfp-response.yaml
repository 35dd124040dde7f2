title: RFP response
description: An answer to a request for proposals or a tender, read as its evaluators will read it.
notice: The call overrides this checklist. Build a checklist from the call too, and use both.
criteria:
  - id: understanding
    question: Does it restate what the buyer needs to achieve, in terms specific to this buyer?
    severity: critical
    fix: Add an opening that states what this buyer needs to achieve, and why now.
    scope: somewhere
  - id: approach
    question: Does it explain the steps by which the work will be done, rather than only promising to do it?
    severity: critical
    fix: Replace the promises with the steps that you will take, in order.
    scope: somewhere
  - id: schedule
    question: Does it give a schedule with dated or timed milestones?
    fix: Add the milestones, each with its date or week.
    scope: somewhere
  - id: team
    question: Does it say who will do the work, with each key person's role and relevant experience?
    fix: Add the key people, each with a role and the experience that fits it.
    scope: somewhere
  - id: past-work
    question: Does it describe a similar contract for a named client, with a measured result?
    fix: Add a similar contract, naming the client and the measured result.
    scope: somewhere
  - id: difference
    question: Does it tie a benefit for the buyer to something that rival bidders cannot offer?
    fix: Add one sentence that gives the benefit first, and then the feature that rivals lack.
    scope: somewhere
  - id: risk
    question: Does it name a risk to delivery and how that risk will be handled?
    fix: Add the main risk to delivery and how it will be handled.
    scope: somewhere
  - id: price
    question: Does it state a price?
    severity: critical
    rule: {contains: amount}
  - id: boasts
    question: Is it free of boasts that evaluators cannot score?
    severity: minor
    fix: Give a fact in its place if the brief has one.
    rule: {avoids: [world-class, best-in-class, best-of-breed, industry-leading, second to none, unparalleled, uniquely qualified]}
  - id: placeholders
    question: Is it free of leftover placeholders?
    severity: critical
    rule: {no_placeholders: true}
