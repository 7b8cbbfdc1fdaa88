; "conclusion"
(set-logic ALL)
(declare-datatypes (($user1_my_proof.Stack 0)) ((($user1_my_proof.Stack.empty) ($user1_my_proof.Stack.on ($user1_my_proof.Stack.top Int) ($user1_my_proof.Stack.rest $user1_my_proof.Stack)))))
(declare-const ?stack $user1_my_proof.Stack)
(declare-fun $user1_my_proof.height ($user1_my_proof.Stack) Int)
(assert (= ($user1_my_proof.height ?stack) (ite ((_ is $user1_my_proof.Stack.empty) ?stack) 0 (+ 1 ($user1_my_proof.height ($user1_my_proof.Stack.rest ?stack))))))
(assert (not (=> (and (=> (and ((_ is $user1_my_proof.Stack.on) ?stack) (= ?stack ($user1_my_proof.Stack.rest ?stack))) (< (- 1) ($user1_my_proof.height ?stack))) (=> (and ((_ is $user1_my_proof.Stack.on) ?stack) (= ($user1_my_proof.Stack.rest ?stack) ($user1_my_proof.Stack.rest ?stack))) (< (- 1) ($user1_my_proof.height ($user1_my_proof.Stack.rest ?stack))))) (< (- 1) ($user1_my_proof.height ?stack)))))
(check-sat)
