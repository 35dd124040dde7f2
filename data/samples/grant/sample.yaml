title: Reading Hour at Millbrook libraries
checklist: foundation-grant
description: A request to a foundation that counts activities but promises no results.
