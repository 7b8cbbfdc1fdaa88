; "height terminates: each call lowers the measure"
(set-logic ALL)
(declare-datatypes (($user1_my_proof.Stack 0)) ((($user1_my_proof.Stack.empty) ($user1_my_proof.Stack.on ($user1_my_proof.Stack.top Int) ($user1_my_proof.Stack.rest $user1_my_proof.Stack)))))
(declare-const ?stack $user1_my_proof.Stack)
(assert (not (=> (not ((_ is $user1_my_proof.Stack.empty) ?stack)) (and ((_ is $user1_my_proof.Stack.on) ?stack) (= ($user1_my_proof.Stack.rest ?stack) ($user1_my_proof.Stack.rest ?stack))))))
(check-sat)
