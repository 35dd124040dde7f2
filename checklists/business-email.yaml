title: Business e-mail
description: A message that asks a busy reader to do something.
criteria:
  - id: purpose
    question: Do the first two sentences say why you are writing?
    severity: critical
    fix: Move the reason for writing into the first two sentences.
    scope: whole
  - id: request
    question: Does it ask the reader for one specific action?
    severity: critical
    fix: Add one specific request.
    scope: somewhere
  - id: deadline
    question: Does it say by when a reply or an action is needed?
    fix: Add the date by which you need a reply.
    scope: somewhere
  - id: reason
    question: Does it give the reader a reason to act?
    fix: Add what the reader gains by acting.
    scope: somewhere
  - id: tone
    question: Is it courteous, with no blame or sarcasm?
    fix: Replace the blame or sarcasm with a neutral statement of the facts.
    scope: everywhere
  - id: length
    question: Is it short enough to read in a minute?
    severity: minor
    rule: {max_words: 200}
  - id: filler
    question: Is it free of stock phrases?
    severity: minor
    rule: {avoids: [I hope this email finds you well, per my last email, please do not hesitate, just checking in, at your earliest convenience]}
  - id: placeholders
    question: Is it free of leftover placeholders?
    severity: critical
    rule: {no_placeholders: true}
