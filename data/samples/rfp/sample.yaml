title: Online permits for the Town of Eastmere
checklist: rfp-response
description: A response to a request for proposals, with the call that it answers only in part.
